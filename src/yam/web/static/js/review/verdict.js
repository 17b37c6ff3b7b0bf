/** A review's figures, rounded, and its one line on who was unlucky and who is in bad faith. */

import { _, signed } from "../shared/i18n.js";

/** @import { Option } from "../shared/options.js" */

export const PARTS = /** @type {const} */ ([
  "expected",
  "luck",
  "mistakes",
  "skips",
  "unplayed",
  "approximation",
]);

/**
 * @typedef {{turn: number, throw: number, sheet: Record<string, number>, dice: number[], played: Option, better: Option}} Mistake
 * @typedef {Record<(typeof PARTS)[number], number>} Parts
 * @typedef {Parts & {name: string, total: number, verdict: string, curve: number[], worst: Mistake[]}} SeatReview
 * @typedef {{method: string, seats: SeatReview[]}} Review
 */

/** The parts to show: rounded so that they still add up to the total. @param {SeatReview} seat */
export function wholeParts(seat) {
  // The expected score is the same for every seat.
  const parts = { ...seat, expected: Math.round(seat.expected) };
  const whole = /** @type {Parts} */ (
    Object.fromEntries(PARTS.map((name) => [name, Math.floor(parts[name])]))
  );
  const missing = PARTS.reduce((left, name) => left - whole[name], seat.total);
  const nearestAbove = [...PARTS].sort(
    (one, other) => whole[one] - parts[one] - (whole[other] - parts[other]),
  );
  for (const name of nearestAbove.slice(0, missing)) whole[name]++;
  return whole;
}

/** @param {Review} review */
export function verdict({ seats }) {
  if (seats.every((seat) => seat.verdict === "left")) return _("Nobody finished, so there is no verdict.");

  /** @param {string} kind @param {(seat: SeatReview) => number} measure */
  function lowest(kind, measure) {
    const [seat] = seats
      .filter(({ verdict }) => verdict === kind)
      .sort((one, other) => measure(one) - measure(other));
    const parts = seat && wholeParts(seat);
    return (
      seat && { name: seat.name, luck: signed(parts.luck), faults: signed(parts.mistakes + parts.skips) }
    );
  }

  const [unlucky, lucky] = [lowest("unlucky", ({ luck }) => luck), lowest("lucky", ({ luck }) => -luck)];
  const culprit = lowest("bad_faith", ({ mistakes, skips }) => mistakes + skips);
  const luck = unlucky
    ? _("{name} really was unlucky ({luck}).", unlucky)
    : lucky && _("{name} can thank the dice ({luck}).", lucky);
  if (!luck && !culprit) return _("Nobody was unlucky, and nobody is in bad faith.");
  const faith = culprit
    ? _("If {name} blames the dice, that is bad faith: luck {luck}, own fault {faults}.", culprit)
    : _("Nobody is in bad faith.");
  return luck ? `${luck} ${faith}` : faith;
}
