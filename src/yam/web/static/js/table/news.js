/** What has just happened, in words: on the felt, in passing messages, and for screen readers. */

import { element, find, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { toast } from "../shared/toast.js";
import { toggleMove } from "./boxes.js";
import { feel } from "./feedback.js";

/** @import { GameEvent } from "./state.js" */
/** @import { Table } from "./table.js" */

const SPOKEN_LINES = 4;

/** @param {Table} table @param {GameEvent} event @returns {string | null} */
function sentence(table, { type, seat, box, points }) {
  const values = { name: table.state.seats[seat]?.name, box: table.kit.label(box), n: points };
  switch (type) {
    case "write":
      return points ? _("{name} scores {n} in {box}", values) : _("{name} strikes {box}", values);
    case "move":
      return _("{name} moves the last entry: {n} in {box}", values);
    case "correct":
      return _("{name} corrects {box}: {n}", values);
    case "undo":
      return _("{name} takes back {box}", values);
    case "skip":
      return box
        ? _("Too slow, {name}! {n} in {box}", values)
        : _("Too slow, {name}! The turn passes.", values);
    case "break":
      return _("{name} is on a break.", values);
    case "back":
      return _("{name} is back", values);
    case "leave":
      return _("{name} has left the game.", values);
    case "handover":
      return _("{name} changes phones.", values);
    case "hint":
      return _("{name} asks for a hint…", values);
    default:
      return null;
  }
}

/** Tell screen readers. @param {string} text */
function speak(text) {
  const log = find("#spoken");
  if (log.children.length >= SPOKEN_LINES) log.children[0].remove();
  log.append(element("p", {}, text));
}

/** @param {Table} table @param {GameEvent} event */
function announce(table, event) {
  const seat = table.state.seats[event.seat];
  const text = sentence(table, event);
  // In a race, the others' throws and entries would drown one's own.
  const followed = table.state.settings.order === "turns" || seat === table.thrower;
  if (event.type === "throw" && followed)
    speak(_("{name} throws {dice}.", { name: seat.name, dice: event.dice.join(", ") }));
  if (!text) return;
  if (event.type !== "write") toast(text, event.type === "skip" ? "error" : "info");
  else if (followed) speak(text);
  if (event.type === "write" && table.owns(seat)) feel("write");
  if (event.type === "skip") feel(table.owns(seat) ? "skipped" : "skip");
  if (event.type === "skip" && seat.away) toast(_("{name} is on a break.", { name: seat.name }));
}

/** The latest event that ended a turn or changed a sheet. @param {Table} table */
function latestEntry(table) {
  return table.state.recent.filter(({ box, type }) => box || type === "skip").at(-1);
}

/** The seat whose write the Move button would move: the one in the note. @param {Table} table */
function mover(table) {
  const latest = latestEntry(table);
  const seat =
    table.seatOf(table.moving) ?? (latest?.type !== "skip" && latest && table.state.seats[latest.seat]);
  return seat && table.may("play", seat) && Object.keys(seat.movable).length ? seat : null;
}

/** @param {Table} table */
function noteText(table) {
  if (table.moving) return _("Tap the right box.");
  const latest = latestEntry(table);
  if (latest) return sentence(table, latest) ?? "";
  if (table.link.id && !table.mine.length) return _("You are watching. The host can hand you a seat.");
  return table.realDice && table.mine.length ? _("Tap a box, then its points.") : "";
}

/** @param {Table} table */
export function mountNews(table) {
  const note = find("#note");
  const move = find("#move");
  /** @type {string | undefined} */
  let lastUp;

  move.addEventListener("click", () => {
    const seat = mover(table);
    if (seat) toggleMove(table, seat);
  });

  table.on("event", (event) => table.state.status !== "lobby" && announce(table, event));
  table.on("hold", (seat) => {
    const dice = table
      .held(seat)
      .map((position) => seat.dice[position])
      .join(", ");
    speak(dice ? _("Held: {dice}.", { dice }) : _("No die is held."));
    feel("hold");
  });
  table.on("turn", () => table.mine.length < table.state.seats.length && feel("turn"));

  table.on("change", () => {
    if (table.state.status !== "playing") return;
    const text = noteText(table);
    setText(find("span", note), text);
    setText(move, table.moving ? _("Cancel") : _("Move"));
    move.hidden = !mover(table);
    // A short screen has no line for the note, which then lies where the dice will fall.
    setAttributes(find("#tray"), {
      "data-noting": Boolean(text) && (!table.thrower.throws || Boolean(table.moving)),
    });

    const up = table.state.seats.find((seat) => table.isUp(seat));
    // After the events of this state have been read out.
    if (up && up.player !== lastUp) queueMicrotask(() => speak(_("It is {name}'s turn.", { name: up.name })));
    lastUp = up?.player;
  });
}
