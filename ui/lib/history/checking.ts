/** Results that come from outside, by a link or a backup. Whatever is wrong with one is a refusal. */

import { isId } from "../../engine/live/stored.js";
import { Refused } from "../../engine/rules/errors.js";
import { Fields } from "../../engine/rules/fields.js";
import { fold } from "../../engine/rules/text.js";
import { playerName } from "../../engine/table/checks.js";
import { checkedSeed } from "../../engine/table/fair.js";
import { BOT_LEVELS } from "../../engine/table/settings.js";
import { MAX_EVENTS, MAX_SEATS } from "../../engine/table/state.js";
import { type Received, ranksOf, type SeatResult } from "./result.ts";

const LAST_MS = Date.UTC(3000, 0, 1);
const MOST_POINTS = 1_000_000;
const MOST_BOXES = 120;
const LONGEST_TITLE = 100;
const LONGEST_FRAGMENT = 4000;

function matching(fields: Fields, name: string, form: RegExp): string {
  const value = fields.value(name);
  if (typeof value === "string" && form.test(value)) return value;
  throw new Refused("bad_identifier", { key: fields.key(name), value });
}

export function checkedId(id: unknown): string {
  if (isId(id)) return id;
  throw new Refused("bad_game_id");
}

/** A link may be sent by someone who has not said her name. */
export const checkedSender = (name: unknown) => (name === "" ? "" : playerName(name));

function checkedSheet(seat: Fields) {
  return {
    sheet: matching(seat, "sheet", /^([\da-f]{2}){1,128}$/),
    turns: seat.integer("turns", 1, MOST_BOXES),
    yams: seat.integer("yams", 0, 2 * MOST_BOXES),
    bonuses: seat.items("bonuses", 1, MOST_BOXES).map(([, earned]) => earned === true),
    ...(seat.has("best_column") && { best_column: seat.integer("best_column", -MOST_POINTS, MOST_POINTS) }),
  };
}

function checkedSeats(game: Fields): SeatResult[] {
  const seats = game.tables("seats", 1, MAX_SEATS);
  const totals = seats.map((seat) => seat.integer("total", -MOST_POINTS, MOST_POINTS));
  const ranks = ranksOf(seats.map((seat, place) => (seat.has("rank") ? totals[place] : null)));
  const names = seats.map((seat) => playerName(seat.value("name")));
  const twice = names.find((name, place) => names.findIndex((other) => fold(other) === fold(name)) < place);
  if (twice) throw new Refused("name_taken", { name: twice });
  if (!ranks.some(Boolean)) throw new Refused("game_not_over");
  return seats.map((seat, place) => ({
    name: names[place],
    bot: seat.has("bot") ? seat.choice("bot", BOT_LEVELS) : null,
    total: totals[place],
    rank: ranks[place],
    played_ms: seat.has("played_ms") ? seat.integer("played_ms", 0, LAST_MS) : 0,
    skips: seat.has("skips") ? seat.integer("skips", 0, 2 * MAX_EVENTS) : 0,
    ...(seat.has("sheet") && checkedSheet(seat)),
  }));
}

function checkedChallenge(challenge: Fields) {
  return {
    seed: checkedSeed(matching(challenge, "seed", /./)),
    rules: matching(challenge, "rules", /^\w{1,20}$/),
    retry: challenge.flag("retry"),
    fragment: challenge.text("fragment", LONGEST_FRAGMENT),
    earlier_names: challenge.items("earlier_names", 0, MAX_SEATS).map(([, name]) => playerName(name)),
  };
}

export function checkedReceived(data: unknown): Received {
  const game = new Fields(data);
  const day = matching(game, "day", /^[12]\d{3}-\d\d-\d\d$/);
  if (Number.isNaN(Date.parse(day))) throw new Refused("bad_game_date", { date: day });
  return {
    origin: checkedId(game.value("origin")),
    revision: game.integer("revision", 0, 2 * MAX_EVENTS),
    renamed_at: game.integer("renamed_at", 0, LAST_MS),
    played_at: game.integer("played_at", -LAST_MS, LAST_MS),
    day,
    fingerprint: matching(game, "fingerprint", /^\w{1,20}$/),
    title: game.text("title", LONGEST_TITLE),
    elapsed_ms: game.integer("elapsed_ms", 0, LAST_MS),
    hinted: game.flag("hinted"),
    seats: checkedSeats(game),
    from: checkedSender(game.value("from")),
    ...(game.has("server") && { server: { id: checkedId(game.table("server").value("id")), next: null } }),
    ...(game.has("challenge") && { challenge: checkedChallenge(game.table("challenge")) }),
  };
}
