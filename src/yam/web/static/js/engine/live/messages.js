/** The shapes of what a page sends, checked as the server checks them. Their meaning is the table's to judge. */

import { Refused } from "../rules/errors.js";
import { isObject } from "../rules/fields.js";
import { lengthOf } from "../rules/text.js";
import { MAX_SEATS } from "../table/state.js";
import { COMMANDS, VERBS } from "../table/verbs.js";

/** @import { Command } from "../table/verbs.js" */

/** @typedef {(value: any, key: string) => void} Check */

const MAX_WORD = 100;
const CHARMS = ["doll", "cat", "evil_eye", "snail", "clover", "garlic"];

/** @param {string} reason @param {(value: any) => boolean} accepts @returns {Check} */
const check = (reason, accepts) => (value, key) => {
  if (!accepts(value)) throw new Refused("bad_request", { key, reason });
};

/** @param {string[]} choices */
const oneOf = (choices) => check(choices.join(", "), (value) => choices.includes(value));

/** @param {Check} checkItem @param {number} most @returns {Check} */
const listOf = (checkItem, most) => (items, key) => {
  check(`a list of ${most} at most`, (value) => Array.isArray(value) && value.length <= most)(items, key);
  for (const [place, item] of items.entries()) checkItem(item, `${key}.${place}`);
};

/** @param {Check} checkValue @returns {Check} */
const orNull = (checkValue) => (value, key) => value === null || checkValue(value, key);

const whole = check("a whole number", Number.isInteger);
const word = check(
  `1 to ${MAX_WORD} characters`,
  (value) => typeof value === "string" && value !== "" && lengthOf(value) <= MAX_WORD,
);
const hold = listOf(
  check("0 to 4", (value) => Number.isInteger(value) && value >= 0 && value <= 4),
  5,
);

/** A key that ends in `?` may be missing. @type {Record<string, Record<string, Check>>} */
const SHAPES = {
  command: {
    do: oneOf(COMMANDS),
    "seat?": orNull(whole),
    "step?": orNull(whole),
    "player?": orNull(word),
    "hold?": hold,
    "box?": orNull(word),
    "points?": orNull(whole),
    "salt?": orNull(word),
    "order?": listOf(whole, MAX_SEATS),
    "lobby?": check("true or false", (value) => typeof value === "boolean"),
  },
  hold: { seat: whole, "step?": orNull(whole), hold },
  charm: { seat: whole, target: whole, charm: oneOf(CHARMS) },
};

/** A copy of the keys that a message of this type has, less those that are null. @param {string} type @param {unknown} body @returns {any} */
export function readMessage(type, body) {
  if (!isObject(body)) throw new Refused("bad_body");
  /** @type {Record<string, unknown>} */
  const message = {};
  for (const [name, checkValue] of Object.entries(SHAPES[type])) {
    const key = name.replace("?", "");
    const value = body[key];
    if (value === undefined && key === name) throw new Refused("missing_key", { key });
    if (value !== undefined) checkValue(value, key);
    if (value !== undefined && value !== null) message[key] = Array.isArray(value) ? [...value] : value;
  }
  return message;
}

/** @param {unknown} body @returns {Command} */
export function readCommand(body) {
  const command = readMessage("command", body);
  if (VERBS[command.do].stepped && command.step === undefined)
    throw new Refused("missing_key", { key: "step" });
  return command;
}
