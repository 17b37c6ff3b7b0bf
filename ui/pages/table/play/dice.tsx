/** The five dice on the felt: shown, held and thrown. Their buttons never move. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { tapsOnDice } from "../../../lib/dice.tsx";
import { _ } from "../../../lib/i18n.ts";
import { toast } from "../../../lib/toast.tsx";
import { flag, useFacts } from "../drawing.tsx";
import { type Seat, wantsPace } from "../state.ts";
import { table } from "../table.ts";
import { aimOf, sendAnnouncement } from "./announcing.ts";
import { whyBarred } from "./boxes.ts";

const POSITIONS = [0, 1, 2, 3, 4];
/** A click this long after a pointer is not that pointer's. */
const POINTER_MS = 500;
const ROLL_MS = { underClock: 150, paced: 240, leisurely: 480 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function whyNoThrow(seat: Seat) {
  if (seat.announceable.length) return _("To throw again, first announce a box: tap its megaphone.");
  if (seat.can_throw) return _("Only Sec boxes are left: throw all five dice, or write.");
  return seat.throws === 3
    ? _("No throws are left: write a box.")
    : _("Only Sec boxes are left: write these dice.");
}

/** An announcement on its way allows any rethrow. */
export function mayThrow(seat: Seat, hold: number[]) {
  return (hold.length ? seat.can_hold : seat.can_throw) || Boolean(!seat.announced && aimOf(seat));
}

export async function throwDice() {
  const seat = table.onTurn;
  if (!seat) {
    const reason = table.mine.length && whyBarred(table.mine[0]);
    return reason && toast(reason);
  }
  const hold = table.held(seat);
  if (!mayThrow(seat, hold)) toast(whyNoThrow(seat));
  else if (hold.length === 5) toast(_("All five dice are held: release one, or write a box."));
  else if (seat.announced || !aimOf(seat) || (await sendAnnouncement(seat)))
    table.play("throw", seat, { hold });
}

/** Release a die, or hold it along with some others. */
export function toggleDie(position: number, along: number[] = []) {
  const seat = table.onTurn;
  if (!seat?.throws || table.awaits(seat)) return;
  const held = table.held(seat);
  const releasing = held.includes(position);
  // She may choose her dice before her announcement.
  if (!(seat.can_hold || seat.announceable.length || (seat.can_throw && releasing))) toast(whyNoThrow(seat));
  else
    table.hold(seat, releasing ? held.filter((other) => other !== position) : [...held, position, ...along]);
}

const tapDie = tapsOnDice(toggleDie);
let pointedAt = -Infinity;

/** A die answers as the finger lands, so that two thumbs can hold two faces. Keyboards click with no pointer. */
function touch(event: MouseEvent, position: number) {
  const seat = table.onTurn;
  const isTap =
    event.type === "click" ? event.timeStamp - pointedAt > POINTER_MS : event.type === "pointerdown";
  if (event.type !== "click") pointedAt = event.timeStamp;
  if (seat && isTap && !event.button) tapDie(seat.dice, table.held(seat), position, event.timeStamp);
}

/** A die has its face from the start, and takes taps while it rolls. */
function roll(die: Element, position: number) {
  const turn = (position % 2 ? 1 : -1) * (110 + 25 * position);
  if (table.state.settings.clock_s) {
    const transform = [`rotate(${turn}deg) scale(0.6)`, `rotate(${-turn / 14}deg) scale(1.05)`, "none"];
    // A few jolts read as a tumble, and take fewer frames to draw.
    die.animate({ transform, offset: [0, 0.7, 1] }, { duration: ROLL_MS.underClock, easing: "steps(4)" });
    return;
  }
  const transform = [
    `translate(${70 - 12 * position}%, -45%) rotate(${2.5 * turn}deg) scale(0.7)`,
    `translate(14%, 4%) rotate(${turn / 2}deg) scale(1)`,
    `translate(5%, -16%) rotate(${turn / 7}deg) scale(1.06)`,
    "translate(0, 0) rotate(0deg) scale(1)",
  ];
  const duration = wantsPace(table.state) ? ROLL_MS.paced : ROLL_MS.leisurely;
  die.animate({ transform, offset: [0, 0.45, 0.7, 1] }, { duration, easing: "ease-out" });
}

function DieButton({ position }: { position: number }) {
  const die = useRef<HTMLSpanElement>(null);
  const { face, held, own, advised } = useFacts(() => {
    const [seat, marks] = [table.thrower, table.marks.value];
    return {
      face: seat.dice.at(position),
      held: table.held(seat).includes(position),
      own: seat === table.onTurn,
      advised: marks?.player === seat.player && marks.dice?.includes(position),
    };
  });
  useLayoutEffect(
    () =>
      table.on("event", ({ type, seat, hold }) => {
        const thrown =
          type === "throw" && table.state.seats[seat] === table.thrower && !hold.includes(position);
        if (thrown && die.current && !reducedMotion.matches) roll(die.current, position);
      }),
    [],
  );
  const n = position + 1;
  const onTouch = (event: MouseEvent) => touch(event, position);
  return (
    <button
      type="button"
      aria-label={face ? _("Die {n}: {face}", { n, face }) : _("Die {n}: not thrown", { n })}
      aria-pressed={held}
      aria-disabled={!own || !face || undefined}
      data-advised={flag(advised)}
      onPointerDown={onTouch}
      onPointerUp={onTouch}
      onClick={onTouch}
      onContextMenu={(event) => event.preventDefault()}
    >
      <span ref={die} class="die" data-face={face} />
    </button>
  );
}

export function TrayDice() {
  const { blank, own } = useFacts(() => ({
    blank: !table.thrower.throws,
    own: table.thrower === table.onTurn,
  }));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form.
    <div
      id="dice"
      role="group"
      aria-label={_("Dice")}
      data-repeats
      data-blank={flag(blank)}
      data-own={flag(own)}
    >
      {POSITIONS.map((position) => (
        <DieButton position={position} />
      ))}
    </div>
  );
}
