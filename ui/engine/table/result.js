/** What a history keeps of a game, as `yam.store.results` does for a club. */

import { Sheet } from "../rules/sheet.js";
import { digestOf } from "./fair.js";

/** @import { RuleSet } from "../rules/ruleset.js" */

/** The twin of `yam.live.keys.hashed`, for ASCII parts. @param {string[]} parts */
export function hashed(...parts) {
  const digest = digestOf(parts.map((part) => `${part.length}:${part}`).join(""));
  return btoa(String.fromCharCode(...digest))
    .slice(0, 22)
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * A game's name on every phone, in every link and in every club. It is known from the game's first end on, so
 * `seats` leaves out whoever came after that.
 * @param {number} createdAtMs @param {string | null} commitment @param {{player: string}[]} seats
 */
export function originOf(createdAtMs, commitment, seats) {
  return hashed(String(createdAtMs), commitment ?? "", ...seats.map(({ player }) => player));
}

/**
 * A whole sheet as one number, in hexadecimal. Each box is a digit: the place of its points among those that it
 * can hold. The first box is the lowest digit, and the count of extra Yams the highest.
 * @param {Sheet} sheet
 */
function packSheet(sheet) {
  let number = BigInt(sheet.extraYams);
  for (const { name, row } of [...sheet.rules.boxes].reverse())
    number = number * BigInt(row.points.length) + BigInt(row.points.indexOf(sheet.get(name)));
  const digits = number.toString(16);
  return digits.length % 2 ? `0${digits}` : digits;
}

/** @param {string} packed @param {RuleSet} rules */
export function unpackSheet(packed, rules) {
  let number = BigInt(`0x${packed}`);
  /** @type {Record<string, number>} */
  const points = {};
  for (const { name, row } of rules.boxes) {
    const choices = BigInt(row.points.length);
    points[name] = row.points[Number(number % choices)];
    number /= choices;
  }
  return Sheet.of(rules, { ...points, extra_yams: Number(number) });
}

/** A whole sheet, and the figures that a board takes from it. @param {Sheet} sheet */
export function sheetFigures(sheet) {
  const { boxes } = sheet.rules;
  const columns = Object.values(sheet.columns);
  return {
    sheet: packSheet(sheet),
    turns: boxes.length,
    yams: boxes.filter(({ name, row }) => row.yam && sheet.get(name)).length + sheet.extraYams,
    bonuses: columns.map(({ missing }) => !missing),
    ...(columns.length > 1 && { best_column: Math.max(...columns.map(({ total }) => total)) }),
  };
}
