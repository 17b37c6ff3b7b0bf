/** Telling what has just happened: in passing messages, in sounds, and to screen readers. */

import { computed, effect, signal } from "@preact/signals";
import { _ } from "../../../lib/i18n.ts";
import { recall, remember } from "../../../lib/memory.ts";
import { toast } from "../../../lib/toast.tsx";
import { afterFrame } from "../drawing.tsx";
import { type GameEvent, type Seat, wantsPace } from "../state.ts";
import { table } from "../table.ts";
import { showWithdrawn } from "./boxes.ts";
import { feel } from "./feedback.ts";
import { newsOfSeats, remarkOnYam, sentenceFor } from "./sentences.ts";

const SPOKEN_LINES = 4;
const PATIENCE_MS = 3000;

const spoken = signal<{ text: string }[]>([]);

function speak(text: string) {
  afterFrame(() => {
    spoken.value = [...spoken.value, { text }].slice(-SPOKEN_LINES);
  });
}

export function Spoken() {
  return (
    <div id="spoken" class="visually-hidden" aria-live="polite">
      {spoken.value.map((line) => (
        <p key={line}>{line.text}</p>
      ))}
    </div>
  );
}

/** Said once on each device. In a first game, the coach says it. */
function howToAnnounce(seat: Seat) {
  if (!table.owns(seat) || !seat.announceable.length || recall("knows_announcing", false)) return "";
  if (recall("first_game", { id: "" }).id === table.link.id) return "";
  remember("knows_announcing", true);
  return _("Tap a megaphone to announce its box: your turn must then end there.");
}

function tellThrow(seat: Seat, dice: number[]) {
  speak(_("{name} throws {dice}.", { name: seat.name, dice: dice.join(", ") }));
  const remark = remarkOnYam(seat) || howToAnnounce(seat);
  if (remark) toast(remark);
  if (seat === table.thrower) feel("throw");
}

function tell(event: GameEvent) {
  const { type } = event;
  const seat = table.state.seats[event.seat];
  // In a race, the others' throws and entries would drown one's own.
  const followed = table.state.settings.order === "turns" || seat === table.thrower;
  if (type === "throw" && followed) tellThrow(seat, event.dice);
  if (type === "take_back" || type === "erase") showWithdrawn({ player: seat.player, box: event.box });
  const text = newsOfSeats(event) || (table.status !== "lobby" && sentenceFor(event));
  if (!text || (type === "announce" && !followed)) return;
  if (type === "skip" && wantsPace(table.state)) {
    toast(seat.away ? `${text} ${_("{name} is on a break.", { name: seat.name })}` : text, "error");
    feel(table.owns(seat) ? "skipped" : "skip");
  } else if (type !== "write" && !(type === "announce" && table.owns(seat))) toast(text);
  else if (followed) speak(text);
  if (type === "write" && table.owns(seat)) feel("write");
}

/** A server's solver compiles itself the first time it is asked. */
function excuseSlowBot() {
  const { thrower, state } = table;
  if (!table.online || !thrower.bot || !thrower.throws || !table.isUp(thrower)) return;
  const excuse = () => toast(_("The bot is warming up. The first time, this can take a minute."));
  const timer = setTimeout(excuse, (state.bot_pace_ms ?? 0) + PATIENCE_MS);
  return () => clearTimeout(timer);
}

export function tellNews() {
  table.on("event", tell);
  table.on("refused", showWithdrawn);
  table.on("turn", () => table.mine.length < table.state.seats.length && feel("turn"));
  table.on("hold", (seat) => {
    const dice = table.held(seat).map((position) => seat.dice[position]);
    speak(dice.length ? _("Held: {dice}.", { dice: dice.join(", ") }) : _("No die is held."));
    feel("hold");
  });
  const nameUp = computed(() => table.isUp(table.thrower) && table.thrower.name);
  effect(() => {
    const name = nameUp.value;
    if (name) queueMicrotask(() => speak(_("It is {name}'s turn.", { name })));
  });
  effect(excuseSlowBot);
}
