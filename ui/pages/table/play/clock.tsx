/** Time on the screen: the fuse, the countdown and the stopwatch. The game alone keeps the deadlines. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { _, number } from "../../../lib/i18n.ts";
import { closeDialog, openDialog } from "../dialogs.tsx";
import { flag, useFacts } from "../drawing.tsx";
import { type Seat, turnsPlayed, wantsPace } from "../state.ts";
import { table } from "../table.ts";
import { feel } from "./feedback.ts";

export const QUEENS_S = 5;
const TICK_MS = { clock: 100, stopwatch: 500 };
const HURRY_S = 3;
/** The server takes a longer silence for a meal, and leaves it out of the pace. */
const LONGEST_COUNTED_WAIT_MS = 120_000;
/** With this little left on her clock, a player who is reading is sent on a break. */
const LAST_MOMENT_MS = 800;

/** Such as "12:05". */
export function duration(ms: number) {
  const whole = Math.floor(ms / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function seconds(value: number) {
  return `${number(value, value < 10 ? 1 : 0)}\u00a0s`;
}

export function secondsPerTurn(seats: Seat[]) {
  const turns = seats.reduce((sum, seat) => sum + turnsPlayed(seat), 0);
  return turns ? seats.reduce((sum, seat) => sum + seat.played_ms, 0) / turns / 1000 : null;
}

/** On `performance.now()`. */
const tickedAt = signal(0);
const sinceStateMs = () => Math.max(0, tickedAt.value - table.receivedAt);

function leftMs({ clock_ms }: Seat) {
  return table.status === "playing" && clock_ms !== null ? Math.max(0, clock_ms - sinceStateMs()) : null;
}

/** The whole seconds left to the thrower, once they are few. */
const lastSeconds = computed(() => {
  const left = Math.ceil((leftMs(table.thrower) ?? Infinity) / 1000);
  return left <= Math.min(HURRY_S, (table.state.allowance_ms ?? 0) / 2000) ? left : null;
});

export const alarm = computed(() => lastSeconds.value !== null && table.owns(table.thrower));

/** Reading must not cost her the turn: a break keeps her dice, and costs nothing. */
function guardReader() {
  let asked = false;
  async function guard() {
    if (asked || !openDialog() || table.realDice) return;
    const seat = table.mine.find((own) => (leftMs(own) ?? Infinity) < LAST_MOMENT_MS);
    if (!seat) return;
    asked = true;
    await table.send("break", seat);
    asked = false;
  }
  tickedAt.subscribe(guard);
  table.on("turn", (seat) => {
    if (seat.clock_ms !== null && !table.realDice && ["menu", "rules"].includes(openDialog() ?? ""))
      closeDialog();
  });
}

export function runClock() {
  const tickMs = computed(() => {
    if (table.status !== "playing" || !wantsPace(table.state)) return 0;
    return table.state.settings.clock_s ? TICK_MS.clock : TICK_MS.stopwatch;
  });
  effect(() => {
    if (!tickMs.value) return;
    const timer = setInterval(() => {
      tickedAt.value = performance.now();
    }, tickMs.value);
    return () => clearInterval(timer);
  });
  effect(() => {
    const left = lastSeconds.value;
    if (left === 0 && table.realDice) feel("ring");
    else if (left !== null && untracked(() => alarm.value)) feel("tick");
  });
  guardReader();
}

export function Fuse() {
  const left = leftMs(table.thrower);
  return (
    <div id="fuse" hidden={left === null} data-hurry={flag(lastSeconds.value !== null)}>
      <i style={{ scale: `${(left ?? 0) / (table.state.allowance_ms ?? 1)} 1` }} />
      <b role="timer">{left !== null && Math.ceil(left / 1000)}</b>
    </div>
  );
}

export function Curtain() {
  const { text, counting } = useFacts(() => {
    const { paused, countdown_ms } = table.state;
    if (paused) return { text: table.tutorAsking.value ? "" : _("Paused") };
    if (countdown_ms === null) return { text: "" };
    return { text: String(Math.max(1, Math.ceil((countdown_ms - sinceStateMs()) / 900))), counting: true };
  });
  return (
    <p id="curtain" hidden={!text} data-counting={flag(counting)}>
      {text}
    </p>
  );
}

/** The time played, and a player's pace. With no `player`, it is that of the one in view. */
export function Stopwatch({ player }: { player?: string }) {
  const { text, quick } = useFacts(() => {
    const { active, elapsed_ms } = table.state;
    const seat = table.seatOf(player) ?? table.viewed;
    const pace = secondsPerTurn([seat]);
    // Only one sheet counts the seconds, so that a tick repaints little.
    const running = table.status === "playing" && seat === table.viewed;
    const waitMs = running && active.length ? Math.min(sinceStateMs(), LONGEST_COUNTED_WAIT_MS) : 0;
    const parts = [running && duration(elapsed_ms + waitMs), pace !== null && seconds(pace)];
    return { text: parts.filter(Boolean).join(" · "), quick: pace !== null && pace <= QUEENS_S };
  });
  return (
    <>
      <b data-tone={quick ? "won" : undefined}>{text}</b>
      <small>{_("queens: {n} s/turn", { n: QUEENS_S })}</small>
    </>
  );
}
