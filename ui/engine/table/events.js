/** Everything that can happen at a table. An event is the very object that a record holds. */

import { integer } from "../rules/fields.js";
import { BOT_LEVELS, MAX_CLOCK_S, MAX_PACE_MS, REAL_DICE_CLOCK_FACTOR, readSettings } from "./settings.js";
import { MAX_EVENTS, MAX_NAME, MAX_SEATS, MAX_STANDINGS } from "./state.js";

/** @import { Fields } from "../rules/fields.js" */

/** @typedef {{type: string} & Record<string, any>} Event */
/** @typedef {Event & {seq: number, at: number}} Entry an event with its place in the game */
/** @typedef {{name: string, games: number, wins: number, points: number}} Standing */

const LARGE = 1e9;
const [YEAR_1900_MS, YEAR_9999_MS] = [-2_208_988_800_000, 253_370_764_800_000];

/**
 * Each type's keys, in the order in which they are stored. One that ends in `?` may be missing.
 * @type {Record<string, string[]>}
 */
const KINDS = {
  create: ["settings", "commitment", "round", "standings", "seed?", "retry?", "zone?"],
  join: ["player", "name", "host", "bot?"],
  pace: ["pace_ms"],
  admit: ["player", "name"],
  start: [],
  go: [],
  pause: [],
  resume: [],
  abandon: [],
  rematch: [],
  rematch_deleted: [],
  rename: ["seat", "name"],
  salt: ["seat", "salt"],
  throw: ["seat", "hold", "dice"],
  announce: ["seat", "box"],
  write: ["seat", "box", "points", "extra_yam?"],
  move: ["seat", "origin", "box", "points"],
  correct: ["seat", "box", "points", "extra_yam?"],
  undo: ["seat", "box"],
  erase: ["seat", "box"],
  relocate: ["seat", "origin", "box", "points", "extra_yam?"],
  take_back: ["seat", "box"],
  skip: ["seat", "box?", "points?"],
  break: ["seat", "left_ms?"],
  back: ["seat"],
  leave: ["seat"],
  hint: ["seat"],
};
const TYPES = Object.keys(KINDS);

/** @typedef {(fields: Fields, name: string) => unknown} Reader */

/** @type {Reader} */
const shortText = (fields, name) => fields.text(name, 64);

/** @type {Reader} */
const numbers = (fields, name) =>
  fields.items(name, 0, MAX_SEATS).map(([key, item]) => integer(item, key, 0, MAX_SEATS));

/** @type {Record<string, Reader>} */
const READERS = {
  settings: (fields, name) => readSettings(fields.value(name)),
  commitment: (fields, name) => (fields.has(name) ? shortText(fields, name) : null),
  round: (fields, name) => fields.integer(name, 1, LARGE),
  standings: (fields, name) =>
    fields.tables(name, 0, MAX_STANDINGS).map((row) => ({
      name: row.text("name", MAX_NAME),
      games: row.integer("games", 0, LARGE),
      wins: row.integer("wins", 0, LARGE),
      points: row.integer("points", -LARGE, LARGE),
    })),
  seat: (fields, name) => fields.integer(name, 0, MAX_SEATS - 1),
  name: (fields, name) => fields.text(name, MAX_NAME),
  host: (fields, name) => fields.flag(name),
  retry: (fields, name) => fields.flag(name),
  seed: shortText,
  zone: shortText,
  extra_yam: (fields, name) => fields.flag(name),
  bot: (fields, name) => fields.choice(name, BOT_LEVELS),
  left_ms: (fields, name) => fields.integer(name, 0, MAX_CLOCK_S * 1000 * REAL_DICE_CLOCK_FACTOR),
  points: (fields, name) => fields.integer(name, -LARGE, LARGE),
  pace_ms: (fields, name) => fields.integer(name, 0, MAX_PACE_MS),
  hold: numbers,
  dice: numbers,
  player: shortText,
  salt: shortText,
  box: shortText,
  origin: shortText,
};

/**
 * An entry from a file, checked for its shape, with only the keys of its type.
 * @param {Fields} fields @returns {Entry}
 */
export function readEntry(fields) {
  const type = fields.choice("type", TYPES);
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const key of KINDS[type]) {
    const name = key.replace("?", "");
    if (name === key || fields.has(name)) values[name] = READERS[name](fields, name);
  }
  const seq = fields.integer("seq", 1, 2 * MAX_EVENTS);
  return { seq, at: fields.integer("at", YEAR_1900_MS, YEAR_9999_MS), type, ...values };
}
