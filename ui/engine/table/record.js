/** A game as a file that anyone can check. */

import { Refused } from "../rules/errors.js";
import { Fields, isObject } from "../rules/fields.js";
import { readEntry } from "./events.js";
import { commitmentTo } from "./fair.js";
import { Game } from "./game.js";
import { throwFor } from "./playing.js";
import { replay } from "./replay.js";
import { MAX_EVENTS, MAX_NAME, MAX_SEATS } from "./state.js";

/** @import { Kit, RuleSet } from "../rules/ruleset.js" */
/** @import { Entry } from "./events.js" */

/** The newest that can be read. A record is written in its rules' format, so old versions read old games. */
const FORMAT = 2;
export const MAX_RECORD_BYTES = 8 * 1024 * 1024;

/**
 * @param {Kit} kit @param {{player: string, name: string, total: number}[]} seats
 * @param {string | null} secret @param {Entry[]} events
 */
export function recordOf(kit, seats, secret, events) {
  const listed = seats.map(({ player, name, total }) => ({ player, name, total }));
  return { format: kit.rules.format, rules: kit.rules, seats: listed, secret, events };
}

/**
 * Laid out as Python does: each event has its own line, so that people can read it.
 * @param {ReturnType<typeof recordOf>} record
 */
export function recordJson({ events, ...head }) {
  const lines = Object.entries(head).map(([key, value]) => ` "${key}": ${spacedJson(value)},`);
  return ["{", ...lines, ' "events": [', `  ${events.map(spacedJson).join(",\n  ")}`, " ]", "}", ""].join(
    "\n",
  );
}

/** @param {unknown} value @returns {string} */
function spacedJson(value) {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${spacedJson(item)}`)
    .join(", ")}}`;
}

/**
 * Read a record, and check every move and every die. Even an unfinished one must hold its secret.
 * @param {unknown} data @param {RuleSet} rules
 */
export function readRecord(data, rules) {
  if (!isObject(data) || !("format" in data && "events" in data)) throw new Refused("not_a_record");
  const fields = new Fields(data);
  const format = fields.integer("format", 1, 1e6);
  if (format > FORMAT) throw new Refused("newer_format", { format });
  const entries = fields.tables("events", 1, 2 * MAX_EVENTS).map(readEntry);

  let table = replay(rules, entries.slice(0, 1));
  const real = table.settings.dice === "real";
  if (!real && !fields.has("secret")) throw new Refused("secret_not_revealed");
  const secret = real ? null : fields.text("secret", 200);
  if (secret && commitmentTo(secret) !== table.commitment) throw new Refused("wrong_secret");
  for (const entry of entries.slice(1)) {
    const [before, { seq, type, seat, hold, dice }] = [table, entry];
    table = replay(rules, [entry], before);
    const right = secret && type === "throw" && throwFor(before, secret, seat, hold).dice;
    if (right && String(right) !== String(dice)) throw new Refused("wrong_dice", { seq, dice, right });
  }

  const listed = fields
    .tables("seats", 0, MAX_SEATS)
    .map((seat) => [seat.value("player"), seat.text("name", MAX_NAME), seat.value("total")]);
  const found = table.seats.map(({ player, name, position }) => [player, name, position.sheet.total]);
  if (JSON.stringify(listed) !== JSON.stringify(found)) throw new Refused("seats_disagree");
  if (table.status === "lobby") throw new Refused("not_started");
  return new Game(table, secret, entries);
}
