/** The bottom band: the latest entry, the dice, and the big button, which always says what comes next. */

import { calledBox } from "../../../lib/box-names.ts";
import { _, ngettext } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { toasts } from "../../../lib/toast.tsx";
import { CoachLine } from "../coach/index.tsx";
import { flag, useFacts } from "../drawing.tsx";
import { canMoveLastEntry, type Seat } from "../state.ts";
import { table } from "../table.ts";
import { aimOf } from "./announcing.ts";
import { cancelMove, playerWhoMayMoveHerEntry, toggleMove } from "./boxes.ts";
import { Fuse } from "./clock.tsx";
import { mayThrow, TrayDice, throwDice } from "./dice.tsx";
import { closingBoxes } from "./looks.ts";
import { sentenceFor } from "./sentences.ts";

const THROWS = 3;

interface Action {
  kind: "throw" | "throw closing" | "write" | "back" | "skip" | "wait";
  title: string;
  detail?: string;
  run?: () => unknown;
}

function throwAction(seat: Seat): Action {
  const run = throwDice;
  const n = 5 - table.held(seat).length;
  const who = table.mine.length > 1 ? seat.name : _("Your turn");
  const [aim, may] = [aimOf(seat), mayThrow(seat, table.held(seat))];
  if (!may && n && seat.announceable.length) return { kind: "write", title: _("Announce or write"), run };
  if (!may || !n) return { kind: "write", title: _("Pick a box"), detail: who, run };
  const title = ngettext("Throw {n} die", "Throw {n} dice", n);
  if (!seat.throws) return { kind: "throw", title, detail: who, run };
  if (aim) return { kind: "throw", title, detail: _("for {box}", { box: calledBox(table.kit, aim) }), run };
  const lost = closingBoxes(seat);
  if (lost.some((box) => !seat.announceable.includes(box)))
    return { kind: "throw closing", title, detail: _("gives up Sec"), run };
  if (lost.length) return { kind: "throw", title, detail: _("unannounced"), run };
  return { kind: "throw", title, detail: seat.throws === 1 ? _("second throw") : _("last throw"), run };
}

function nextAction(): Action {
  const { state, thrower, onTurn } = table;
  const resting = table.mine.filter((seat) => table.may("back", seat) && !seat.finished);
  const away = resting.find((seat) => seat === table.viewed) ?? (onTurn ? undefined : resting.at(0));
  if (table.may("resume")) return { kind: "back", title: _("Resume"), run: () => table.send("resume") };
  if (state.paused) return { kind: "wait", title: "", detail: _("Paused") };
  if (away)
    return { kind: "back", title: _("I'm back"), detail: away.name, run: () => table.send("back", away) };
  if (onTurn && !table.realDice) return throwAction(onTurn);
  if (state.countdown_ms !== null) return { kind: "wait", title: _("Ready?") };
  if (!state.active.length) {
    const awaited = state.seats.find((seat) => seat.away && !seat.finished && !seat.left);
    return { kind: "wait", title: (awaited ?? thrower).name, detail: awaited && _("on a break") };
  }
  if (table.may("skip", thrower) && state.seats.length > 1)
    return { kind: "skip", title: _("Skip"), detail: thrower.name, run: () => table.play("skip", thrower) };
  const detail = thrower.throws ? _("throw {n} of 3", { n: thrower.throws }) : _("to play");
  return { kind: "wait", title: thrower.name, detail };
}

function ActionButton() {
  const { kind, title, detail, run } = nextAction();
  const { thrower, state } = table;
  const asName = (text?: string) => (state.seats.some(({ name }) => name === text) ? "name" : undefined);
  return (
    <button
      id="action"
      type="button"
      class={kind}
      aria-disabled={!run || undefined}
      aria-busy={table.pending.some(({ player }) => player === thrower.player) || undefined}
      data-step={thrower.step}
      onClick={() => nextAction().run?.()}
    >
      <b class={asName(title)}>{title}</b>
      <small class={asName(detail)}>{detail}</small>
    </button>
  );
}

function ThrowsLeft() {
  const left = useFacts(() => {
    const { throws, can_throw, announceable } = table.thrower;
    return !throws || can_throw || announceable.length ? THROWS - throws : 0;
  });
  return (
    <span id="throws" role="img" aria-label={ngettext("{n} throw left", "{n} throws left", left)}>
      {Array.from({ length: THROWS }, (_hole, index) => (
        <i data-spent={flag(index >= left)} />
      ))}
    </span>
  );
}

/** Real dice: the seat that made this device's latest action. */
export function seatToUndo() {
  // A skip cannot be taken back, and whoever tried would lose the entry before it.
  const latest = latestEntry();
  if (latest?.type === "skip" && !latest.box && table.owns(table.state.seats[latest.seat])) return undefined;
  const when = (seat: Seat) => seat.last_action?.seq ?? 0;
  const candidates = table.state.seats.filter((seat) => table.may("take_back", seat));
  return candidates.sort((one, other) => when(one) - when(other)).at(-1);
}

/** Take that action back, with its sheet in view. */
export function undo() {
  const seat = seatToUndo();
  if (!seat || table.pending.length) return;
  table.play("take_back", seat);
  table.view(seat);
}

function UndoButton() {
  if (!table.mine.length || table.moving) return null;
  return (
    <button
      id="undo"
      type="button"
      class="button"
      disabled={!seatToUndo() || table.pending.length > 0}
      onClick={undo}
    >
      <Icon name="undo" />
      <span>{_("Take back")}</span>
    </button>
  );
}

/** The latest event that ended a turn or changed a sheet. */
function latestEntry() {
  return table.state.recent.filter(({ box, type }) => box || type === "skip").at(-1);
}

/** The seat whose write the Move button would move: the one in the note. */
function mover() {
  if (table.moving) return table.seatOf(table.moving.player);
  const latest = latestEntry();
  const seat = latest && latest.type !== "skip" ? table.state.seats[latest.seat] : undefined;
  return seat && table.may("play", seat) && canMoveLastEntry(seat) ? seat : undefined;
}

function noteText() {
  const moved = table.seatOf(table.moving?.player);
  if (moved) return _("{name}, tap the right box.", { name: moved.name });
  const waiting = table.realDice ? table.pending.filter(({ box }) => box).length : 0;
  if (waiting) return ngettext("{n} entry waits to be sent.", "{n} entries wait to be sent.", waiting);
  const latest = latestEntry();
  if (latest) return sentenceFor(latest);
  return table.realDice && table.mine.length ? _("Tap a box, then its points.") : "";
}

function moveLabel() {
  if (!mover()) return "";
  if (!table.moving) return _("Move");
  const next = table.onTurn;
  return next && playerWhoMayMoveHerEntry(next) ? _("On to {name}", { name: next.name }) : _("Cancel");
}

function Note() {
  const { text, label, betweenThrows, covered } = useFacts(() => ({
    text: noteText(),
    label: moveLabel(),
    betweenThrows: !table.thrower.throws || Boolean(table.moving),
    covered: toasts.value.length > 0,
  }));
  function move() {
    const seat = mover();
    if (seat) (table.moving ? cancelMove : toggleMove)(seat);
  }
  return (
    <div id="note" data-instead-of-dice={flag(text && betweenThrows)} data-covered={flag(covered)}>
      <span>{text}</span>
      <button id="move" type="button" hidden={!label} onClick={move}>
        {label}
      </button>
    </div>
  );
}

export function Tray() {
  const clocked = useFacts(() => Boolean(table.state.settings.clock_s));
  return (
    <div id="tray">
      {clocked && <Fuse />}
      <CoachLine />
      <Note />
      {table.realDice ? <UndoButton /> : <TrayDice />}
      <ActionButton />
      {!clocked && !table.realDice && <ThrowsLeft />}
    </div>
  );
}
