/** What has happened, in words. */

import { calledBox, theBox, theRow } from "../../../lib/box-names.ts";
import { _, ngettext } from "../../../lib/i18n.ts";
import { type GameEvent, type Seat, wantsPace } from "../state.ts";
import { table } from "../table.ts";

/** The other half of a difference, while it is unwritten. */
function awaitedBox({ sheet }: Seat, box: string) {
  const { kit } = table;
  if (!kit.row(box).difference) return undefined;
  const column = kit.boxes.get(box)?.column;
  return kit.layout.boxes.find(
    ({ name, column: its }) => its === column && name !== box && kit.row(name).difference && !(name in sheet),
  )?.name;
}

function plainSentence(event: GameEvent) {
  const { kit, state } = table;
  const seat = state.seats[event.seat];
  const values = {
    name: seat?.name ?? event.name,
    box: event.box ? theBox(kit, event.box) : "",
    points: ngettext("{n} point", "{n} points", event.points ?? 0),
  };
  switch (event.type) {
    case "write": {
      const awaited = awaitedBox(seat, event.box);
      const half = { ...values, n: event.points, row: awaited ? theRow(kit, awaited) : "" };
      if (awaited) return _("{name} writes {n} in {box}, to count with {row}", half);
      return event.points
        ? _("{name} scores {points} with {box}", values)
        : _("{name} strikes {box}", values);
    }
    case "announce":
      return _("{name} announces: {box}", { ...values, box: calledBox(kit, event.box) });
    case "move":
      return _("{name} moves the last entry: {points} with {box}", values);
    case "correct":
      return _("{name} corrects {box}: {points}", values);
    case "relocate":
      return _("{name} empties {origin}: {points} with {box}", {
        ...values,
        origin: theBox(kit, event.origin),
      });
    case "undo":
    case "erase":
      return _("{name} erases {box}", values);
    case "take_back":
      return _("{name} takes back the last action on {box}", values);
    case "skip":
      if (!event.box && !wantsPace(state)) return _("{name} will catch up this turn later.", values);
      return event.box
        ? _("Too slow, {name}! {points} for {box}", values)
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
      return table.owns(seat) ? "" : _("{name} asks for a hint…", values);
    default:
      return "";
  }
}

/** Empty for an event that needs no telling. */
export function sentenceFor(event: GameEvent) {
  const entry = plainSentence(event);
  const extra = entry && "points" in event && table.state.seats[event.seat].extra_boxes.includes(event.box);
  return extra ? _("{entry}, and {n} for an extra Yam", { entry, n: table.kit.layout.extra_yam }) : entry;
}

/** What changes the seats is told in the lobby too. */
export function newsOfSeats({ type, name }: GameEvent) {
  if (type === "admit") return _("{name} joins the game, and will catch up.", { name });
  if (type === "rename") return _("A name is corrected: {name}.", { name });
  return type === "draw" ? _("The draw is made: {name} starts.", { name: table.state.seats[0].name }) : "";
}

/** Why five alike open these boxes, once the Yam box is written. */
function jokerRemark({ dice, sheet, legal }: Seat) {
  const { kit } = table;
  if (!kit.layout.joker || new Set(dice).size > 1) return "";
  if (!Object.keys(sheet).some((box) => kit.row(box).yam)) return "";
  const open = Object.keys(legal);
  if (open.length === 1) return _("Joker: it must fill {box}.", { box: theBox(kit, open[0]) });
  const gains = (box: string) => legal[box] > kit.score(kit.row(box), dice);
  return open.some(gains) ? _("Joker: it counts as a Full or a straight.") : "";
}

/** The others may be looking at their own sheets, hence the name. */
export function remarkOnYam(seat: Seat) {
  const values = { name: seat.name, n: table.kit.layout.extra_yam };
  const extra = seat.earns_extra ? _("An extra Yam for {name}: {n} more!", values) : "";
  return `${extra} ${jokerRemark(seat)}`.trim();
}
