/** What the coach does at the table. Its larger parts are fetched only by those who need them. */

import { effect, signal, untracked } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { noteGame } from "../../../lib/coach/deck.ts";
import { _ } from "../../../lib/i18n.ts";
import { recall, remember } from "../../../lib/memory.ts";
import { knownGames } from "../../../lib/server-games.ts";
import { toasts } from "../../../lib/toast.tsx";
import { useFacts } from "../drawing.tsx";
import { Tool } from "../play/bar.tsx";
import { size } from "../screen.ts";
import { turnsPlayed } from "../state.ts";
import { table } from "../table.ts";
import { hintLine, isTutorOn, tip } from "./state.ts";
import "./coach.css";

/** As in tray.css: from this height, the app's dice have a line above them. */
const TALL = matchMedia("(min-height: 640px)");
const isTall = signal(TALL.matches);
TALL.addEventListener("change", () => {
  isTall.value = TALL.matches;
});

const hasLineAboveDice = () => isTall.value && !table.realDice;
const advising = () => import("./advising.ts");

/** Where the dice have no line above them, a hint takes the place of its button. */
export function HintButton() {
  const [isBusy, setBusy] = useState(false);
  const { isOffered, hasDice } = useFacts(() => ({
    isOffered: table.mine.some((seat) => table.may("hint", seat)),
    hasDice: Boolean(table.onTurn?.throws),
  }));
  async function press() {
    if (isBusy) return;
    setBusy(true);
    try {
      await (await advising()).showHint();
    } finally {
      setBusy(false);
    }
  }
  if (!isOffered) return null;
  if (hintLine.value && !hasLineAboveDice()) return hintLine.value;
  return (
    <Tool
      id="hint"
      icon="bulb"
      label={_("Hint")}
      disabled={!hasDice}
      aria-busy={isBusy || undefined}
      onClick={press}
    />
  );
}

/** Above the dice: a hint, or else a tip. */
export function CoachLine() {
  return hasLineAboveDice() ? (hintLine.value ?? <Tip />) : null;
}

/** Where the dice have no line above them, a tip lies over the element before it in the bar. */
export function TipInBar() {
  return hasLineAboveDice() || hintLine.value ? null : <Tip isInBar />;
}

function Tip({ isInBar }: { isInBar?: boolean }) {
  const line = useRef<HTMLParagraphElement>(null);
  const [place, setPlace] = useState<Record<string, string>>();
  const text = toasts.value.length ? "" : tip.value;
  useLayoutEffect(() => {
    const under = isInBar && line.current?.previousElementSibling;
    if (under instanceof HTMLElement)
      setPlace({ "--left": `${under.offsetLeft}px`, "--width": `${under.offsetWidth}px` });
  }, [text, size.value]);
  return (
    text && (
      <p id="tip" ref={line} role="status" style={place}>
        {text}
      </p>
    )
  );
}

const people = () => table.mine.filter((seat) => !seat.bot);

/** Someone who has sat at another table, or who comes to this one in mid-game, has already played. */
function isFirstGame() {
  const { id } = table.link;
  const isNew = knownGames().every(([other]) => other === id) && !people().some(turnsPlayed);
  if (!recall("first_game", null) && isNew) remember("first_game", { id, told: [] });
  return recall("first_game", { id: "" }).id === id;
}

function teachNewcomer() {
  let hasSatDown = false;
  effect(() => {
    if (hasSatDown || table.status !== "playing" || !people().length) return;
    hasSatDown = true;
    if (untracked(isFirstGame))
      import("./tips.ts").then(
        ({ giveTips }) => giveTips(),
        () => {},
      );
  });
}

function followTutor() {
  effect(() => {
    table.tutor = isTutorOn.value ? async (...move) => (await advising()).tutorAllows(...move) : null;
  });
  effect(() => {
    const seat = isTutorOn.value && table.onTurn;
    if (seat)
      advising().then(
        ({ thinkAhead }) => thinkAhead(seat),
        () => {},
      );
  });
}

function keepForPuzzles() {
  effect(() => {
    if (table.status !== "finished" || table.realDice || !people().length) return;
    noteGame({
      id: table.link.id,
      local: !table.link.server,
      seats: people().map((seat) => table.numberOf(seat)),
    });
  });
}

export function startCoach() {
  teachNewcomer();
  followTutor();
  keepForPuzzles();
}
