/** What has just happened, in words: on the felt, in passing messages, and for screen readers. */

import { element, find, setAttributes, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { toast } from "../shared/toast.js";
import { cancelMove, slipper, toggleMove } from "./boxes.js";
import { afterFrame, excuseIfSlow, feel } from "./feedback.js";
import { partnerOf } from "./looks.js";

/** @import { GameEvent, Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const SPOKEN_LINES = 4;

/** Said once on each device, and never over a newcomer's tip. @param {Table} table @param {Seat} seat */
function howToAnnounce(table, seat) {
  if (!table.owns(seat) || !seat.announceable.length || recall("knows_announcing", false)) return "";
  if (document.querySelector("#tip:not([hidden])")) return "";
  remember("knows_announcing", true);
  return _("Tap a megaphone to announce its box: your turn must then end there.");
}

/** The row that a lone Plus or Moins waits for. @param {Table} table @param {GameEvent} event */
function awaitedRow({ kit, state }, { seat, box }) {
  const partner = box ? partnerOf(kit, box) : undefined;
  return partner && !(partner.name in state.seats[seat].sheet) ? kit.words.rows[partner.row].label : "";
}

/** @param {Table} table @param {GameEvent} event @returns {string | null} */
function sentence(table, event) {
  const text = plainSentence(table, event);
  const extra = "points" in event && table.state.seats[event.seat].extra_boxes.includes(event.box);
  return text && extra
    ? _("{entry}, and {n} for an extra Yam", { entry: text, n: table.kit.layout.extra_yam })
    : text;
}

/** Why five alike open these boxes, once the Yam box is written. @param {Table} table @param {Seat} seat */
function jokerRemark({ kit }, { dice, sheet, legal }) {
  const yamWritten = Object.keys(sheet).some((box) => kit.row(box).yam);
  if (!kit.layout.joker || new Set(dice).size > 1 || !yamWritten) return "";
  const open = Object.keys(legal);
  if (open.length === 1) return _("Joker: it must go in {box}.", { box: kit.label(open[0]) });
  const gains = (/** @type {string} */ box) => legal[box] > kit.score(kit.row(box), dice);
  return open.some(gains) ? _("Joker: it counts as a Full or a straight.") : "";
}

/** The others may be looking at their own sheets, hence the name. @param {Table} table @param {Seat} seat */
function furtherYam(table, seat) {
  const values = { name: seat.name, n: table.kit.layout.extra_yam };
  const extra = seat.earns_extra ? _("An extra Yam for {name}: {n} more!", values) : "";
  return `${extra} ${jokerRemark(table, seat)}`.trim();
}

/** @param {Table} table @param {GameEvent} event @returns {string | null} */
function plainSentence(table, event) {
  const { type, seat, box, points } = event;
  const values = { name: table.state.seats[seat]?.name, box: table.kit.label(box), n: points };
  switch (type) {
    case "write": {
      const row = awaitedRow(table, event);
      if (row) return _("{name}: {n} in {box}, to count with {row}", { ...values, row });
      return points ? _("{name} scores {n} in {box}", values) : _("{name} strikes {box}", values);
    }
    case "announce":
      return _("{name} announces: {box}", { ...values, box: table.kit.called(box) });
    case "move":
      return _("{name} moves the last entry: {n} in {box}", values);
    case "correct":
      return _("{name} corrects {box}: {n}", values);
    case "relocate":
      return _("{name} moves {origin}: {n} in {box}", { ...values, origin: table.kit.label(event.origin) });
    case "undo":
    case "erase":
      return _("{name} erases {box}", values);
    case "take_back":
      return _("{name} takes back the last action on {box}", values);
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
      return table.owns(table.state.seats[event.seat]) ? null : _("{name} asks for a hint…", values);
    default:
      return null;
  }
}

/** Tell screen readers. @param {string} text */
function speak(text) {
  afterFrame(() => {
    const log = find("#spoken");
    if (log.children.length >= SPOKEN_LINES) log.children[0].remove();
    log.append(element("p", {}, text));
  });
}

/** @param {Table} table @param {GameEvent} event */
function tell(table, event) {
  const seat = table.state.seats[event.seat];
  const text = sentence(table, event);
  // In a race, the others' throws and entries would drown one's own.
  const followed = table.state.settings.order === "turns" || seat === table.thrower;
  if (event.type === "throw" && followed)
    speak(_("{name} throws {dice}.", { name: seat.name, dice: event.dice.join(", ") }));
  const remark =
    event.type === "throw" && followed && (furtherYam(table, seat) || howToAnnounce(table, seat));
  if (remark) toast(remark);
  if (!text || (event.type === "announce" && !followed)) return;
  if (event.type === "skip") {
    toast(seat.away ? `${text} ${_("{name} is on a break.", { name: seat.name })}` : text, "error");
    feel(table.owns(seat) ? "skipped" : "skip");
  } else if (event.type !== "write" && !(event.type === "announce" && table.owns(seat))) toast(text);
  else if (followed) speak(text);
  if (event.type === "write" && table.owns(seat)) feel("write");
}

/** The latest event that ended a turn or changed a sheet. @param {Table} table */
function latestEntry(table) {
  return table.state.recent.filter(({ box, type }) => box || type === "skip").at(-1);
}

/** The seat whose write the Move button would move: the one in the note. @param {Table} table */
function mover(table) {
  const latest = latestEntry(table);
  if (table.moving) return table.seatOf(table.moving);
  const seat = latest?.type !== "skip" && latest && table.state.seats[latest.seat];
  return seat && table.may("play", seat) && Object.keys(seat.movable).length ? seat : null;
}

/** @param {Table} table */
function noteText(table) {
  const moved = table.seatOf(table.moving);
  if (moved) return _("{name}, tap the right box.", { name: moved.name });
  const waiting = table.realDice ? table.pending.filter(({ box }) => box).length : 0;
  if (waiting) return ngettext("{n} entry waits to be sent.", "{n} entries wait to be sent.", waiting);
  const latest = latestEntry(table);
  if (latest) return sentence(table, latest) ?? "";
  return table.realDice && table.mine.length ? _("Tap a box, then its points.") : "";
}

/** @param {Table} table */
export function mountNews(table) {
  const note = find("#note");
  const move = find("#move");
  /** @type {string | undefined} */
  let lastUp;
  /** @type {number | undefined} */
  let excuse;
  let linked = true;

  move.addEventListener("click", () => {
    const seat = mover(table);
    if (seat) (table.moving ? cancelMove : toggleMove)(table, seat);
  });

  table.on("event", (event) => table.state.status !== "lobby" && tell(table, event));
  table.on("hold", (seat) => {
    const dice = table
      .held(seat)
      .map((position) => seat.dice[position])
      .join(", ");
    speak(dice ? _("Held: {dice}.", { dice }) : _("No die is held."));
    feel("hold");
  });
  table.on("turn", () => table.mine.length < table.state.seats.length && feel("turn"));

  table.on("link", (up) => {
    linked = up;
    clearTimeout(excuse);
  });
  table.on("change", () => {
    clearTimeout(excuse);
    if (table.state.status !== "playing") return;
    const text = noteText(table);
    setText(find("span", note), text);
    const next = table.onTurn && slipper(table, table.onTurn) && table.onTurn;
    const leave = next ? _("On to {name}", { name: next.name }) : _("Cancel");
    setText(move, table.moving ? leave : _("Move"));
    setAttributes(move, { hidden: !mover(table) });
    // A short screen has no line for the note, which then lies where the dice will fall.
    setAttributes(find("#tray"), {
      "data-noting": Boolean(text) && (!table.thrower.throws || Boolean(table.moving)),
    });

    const up = table.state.seats.find((seat) => table.isUp(seat));
    if (linked && up?.bot && up.throws) excuse = excuseIfSlow(table.state.bot_pace_ms ?? 0);
    // After the events of this state have been read out.
    if (up && up.player !== lastUp) queueMicrotask(() => speak(_("It is {name}'s turn.", { name: up.name })));
    lastUp = up?.player;
  });
}
