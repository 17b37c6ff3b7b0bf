/** Checked reading of parsed JSON. Each refusal names the key. */

import { Refused } from "./errors.js";
import { cut, lengthOf, tidy } from "./text.js";

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** An object, with the path that leads to it. */
export class Fields {
  #data;
  #path;

  /** @param {unknown} data */
  constructor(data, path = "") {
    if (!isObject(data)) throw new Refused("not_a_table", { key: path || "/" });
    this.#data = data;
    this.#path = path;
  }

  /** @param {string} name */
  has(name) {
    return Object.hasOwn(this.#data, name) && (this.#data[name] ?? null) !== null;
  }

  /** @param {string} name */
  key(name) {
    return this.#path ? `${this.#path}.${name}` : name;
  }

  /** @param {string[]} names */
  only(names) {
    const unknown = Object.keys(this.#data).find((name) => !names.includes(name));
    if (unknown !== undefined) throw new Refused("unknown_key", { key: this.key(unknown), choices: names });
  }

  /** @param {string} name @param {unknown} [fallback] @returns {any} */
  value(name, fallback) {
    const value = this.has(name) ? this.#data[name] : fallback;
    if (value === undefined) throw new Refused("missing_key", { key: this.key(name) });
    return value;
  }

  /** @param {string} name @param {number} low @param {number} high @returns {number} */
  integer(name, low, high) {
    return integer(this.value(name), this.key(name), low, high);
  }

  /** @param {string} name @returns {boolean} */
  flag(name) {
    const value = this.value(name, false);
    if (typeof value === "boolean") return value;
    throw new Refused("bad_choice", { key: this.key(name), value, choices: ["true", "false"] });
  }

  /** @param {string} name @param {number} longest */
  text(name, longest) {
    const value = this.value(name);
    const text = typeof value === "string" ? tidy(cut(value, 10 * longest)) : "";
    if (!text || lengthOf(text) > longest) throw new Refused("bad_text", { key: this.key(name), longest });
    return text;
  }

  /** @template Choice @param {string} name @param {readonly Choice[]} choices @returns {Choice} */
  choice(name, choices) {
    const value = this.value(name);
    if (!choices.includes(value)) throw new Refused("bad_choice", { key: this.key(name), value, choices });
    return value;
  }

  /**
   * The entries of a list, each with its key. Keys count from 1, as people do.
   * @param {string} name @param {number} low @param {number} high
   * @returns {[string, any][]}
   */
  items(name, low, high) {
    const [value, key] = [this.value(name, low ? undefined : []), this.key(name)];
    if (!Array.isArray(value) || value.length < low || value.length > high)
      throw new Refused("bad_list", { key, low, high });
    return value.map((item, place) => [`${key}[${place + 1}]`, item]);
  }

  /** The objects of a list. @param {string} name @param {number} low @param {number} high */
  tables(name, low, high) {
    return this.items(name, low, high).map(([key, item]) => new Fields(item, key));
  }

  /** @param {string} name */
  table(name) {
    return new Fields(this.value(name), this.key(name));
  }
}

/** @param {any} value @param {string} key @param {number} low @param {number} high @returns {number} */
export function integer(value, key, low, high) {
  if (Number.isInteger(value) && low <= value && value <= high) return value;
  throw value === null
    ? new Refused("missing_key", { key })
    : new Refused("bad_number", { key, value, low, high });
}
