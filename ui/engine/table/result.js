/** What a history keeps of a game, as `yam.store.results` does for a club. */

import { digestOf } from "./fair.js";

/** @import { Sheet } from "../rules/sheet.js" */

/** The twin of `yam.live.keys.hashed`, for ASCII parts. @param {string[]} parts */
export function hashed(...parts) {
  const digest = digestOf(parts.map((part) => `${part.length}:${part}`).join(""));
  return btoa(String.fromCharCode(...digest))
    .slice(0, 22)
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * A game's name on every phone, in every link and in every club.
 * @param {number} createdAtMs @param {string | null} commitment @param {{player: string}[]} seats
 */
export function originOf(createdAtMs, commitment, seats) {
  return hashed(String(createdAtMs), commitment ?? "", ...seats.map(({ player }) => player));
}

/** A whole sheet, and the figures that a board takes from it. @param {Sheet} sheet */
export function sheetFigures(sheet) {
  const { boxes } = sheet.rules;
  const columns = Object.values(sheet.columns);
  return {
    boxes: boxes.map(({ name }) => sheet.get(name)),
    turns: boxes.length,
    extra_yams: sheet.extraYams,
    yams: boxes.filter(({ name, row }) => row.yam && sheet.get(name)).length + sheet.extraYams,
    bonuses: columns.map(({ missing }) => !missing),
    ...(columns.length > 1 && { best_column: Math.max(...columns.map(({ total }) => total)) }),
  };
}
