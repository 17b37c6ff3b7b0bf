/** What a page sends. Each shape is a JSON Schema, as on the server. Its meaning is the table's to judge. */

import { Refused } from "../rules/errors.js";
import { isObject } from "../rules/fields.js";
import { lengthOf } from "../rules/text.js";
import { MAX_SEATS } from "../table/state.js";
import { COMMANDS, VERBS } from "../table/verbs.js";

/** @import { Command } from "../table/verbs.js" */

/** @typedef {{type: string[]} & Record<string, any>} Shape */

const CHARMS = ["doll", "cat", "evil_eye", "snail", "clover", "garlic"];
const TAUNTS = ["t_slow", "t_luck", "t_bad_faith", "t_bravo", "t_revenge", "t_struck"];
const WHOLE = { type: ["integer"] };
const WHOLE_OR_NULL = { type: ["integer", "null"] };
const WORD_OR_NULL = { type: ["string", "null"], minLength: 1, maxLength: 100 };
const POSITIONS = { type: ["array"], maxItems: 5, items: { ...WHOLE, enum: [0, 1, 2, 3, 4] } };

const COMMAND = {
  required: ["do"],
  properties: {
    do: { type: ["string"], enum: COMMANDS },
    seat: WHOLE_OR_NULL,
    step: WHOLE_OR_NULL,
    player: WORD_OR_NULL,
    hold: POSITIONS,
    box: WORD_OR_NULL,
    points: WHOLE_OR_NULL,
    salt: WORD_OR_NULL,
    order: { type: ["array"], maxItems: MAX_SEATS, items: WHOLE },
    lobby: { type: ["boolean"] },
    origin: WORD_OR_NULL,
    name: WORD_OR_NULL,
    guest: WORD_OR_NULL,
    pace_ms: WHOLE_OR_NULL,
    extra_yam: { type: ["boolean", "null"] },
  },
};
export const HOLD = {
  required: ["seat", "hold"],
  properties: { seat: WHOLE, step: WHOLE_OR_NULL, hold: POSITIONS },
};
export const CHARM = {
  required: ["seat", "target", "charm"],
  properties: { seat: WHOLE, target: WHOLE, charm: { type: ["string"], enum: [...CHARMS, ...TAUNTS] } },
};

/**
 * The keys that the shape names, checked. Others are ignored, and a null one is left out.
 * @param {unknown} message @param {{required: string[], properties: Record<string, Shape>}} shape
 * @returns {any}
 */
export function read(message, { required, properties }) {
  if (!isObject(message)) throw new Refused("bad_body");
  /** @type {Record<string, unknown>} */
  const found = {};
  for (const [key, inner] of Object.entries(properties)) {
    if (message[key] !== undefined) found[key] = checked(message[key], inner, key) ?? undefined;
    else if (required.includes(key)) throw new Refused("missing_key", { key });
  }
  return found;
}

/** @param {unknown} message @returns {Command} */
export function readCommand(message) {
  const command = read(message, COMMAND);
  if (VERBS[command.do].stepped && command.step === undefined)
    throw new Refused("missing_key", { key: "step" });
  return command;
}

/** @param {unknown} value @param {Shape} shape @param {string} key @returns {unknown} */
function checked(value, shape, key) {
  const wanted = unmet(value, shape);
  if (wanted) throw new Refused("bad_request", { key, reason: `expected ${wanted}` });
  return Array.isArray(value)
    ? value.map((item, place) => checked(item, shape.items, `${key}.${place}`))
    : value;
}

/** @param {unknown} value @param {Shape} shape */
function unmet(value, shape) {
  if (!shape.type.includes(typeName(value))) return shape.type.join(" or ");
  if (shape.enum) return shape.enum.includes(value) ? null : `one of ${shape.enum.join(", ")}`;
  if (Array.isArray(value) && value.length > shape.maxItems) return `at most ${shape.maxItems} items`;
  if (typeof value !== "string") return null;
  const length = /\p{Cs}/u.test(value) ? 0 : lengthOf(value); // Half a surrogate pair is no text.
  const fits = shape.minLength <= length && length <= shape.maxLength;
  return fits ? null : `${shape.minLength} to ${shape.maxLength} characters`;
}

/** @param {unknown} value */
function typeName(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
}
