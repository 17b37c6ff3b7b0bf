/** A review's figures, rounded, and its one line on who was unlucky and who is in bad faith. */

import { _, ngettext, signed } from "../shared/i18n.js";

export const PARTS = /** @type {const} */ ([
  "expected",
  "luck",
  "mistakes",
  "skips",
  "unplayed",
  "approximation",
]);

export const KIND_LABELS = {
  hold: _("Wrong hold"),
  box: _("Wasted box"),
  sec: _("Sec missed"),
  bonus: _("Bonus neglected"),
  announce: _("Announcement"),
  gamble: _("A right gamble"),
};

/**
 * @typedef {import("../../solver/types.js").Decision} Decision
 * @typedef {import("../../solver/types.js").SeatReview} SeatReview
 * @typedef {import("../../solver/types.js").Review} Review
 */

/** A smaller cost would read as 0.0. */
export const VISIBLE_COST = 0.05;

/** Whole numbers that add up to the total. @param {Record<string, number>} parts @param {number} total */
function rounded(parts, total) {
  const names = Object.keys(parts);
  const whole = Object.fromEntries(names.map((name) => [name, Math.floor(parts[name])]));
  const missing = names.reduce((left, name) => left - whole[name], total);
  const nearestAbove = names.sort((one, other) => whole[one] - parts[one] - (whole[other] - parts[other]));
  for (const name of nearestAbove.slice(0, missing)) whole[name]++;
  return whole;
}

/** The parts to show. The expected score is the same for every seat. @param {SeatReview} seat */
export function wholeParts(seat) {
  const parts = Object.fromEntries(PARTS.map((name) => [name, seat[name]]));
  return rounded({ ...parts, expected: Math.round(seat.expected) }, seat.total);
}

/** @param {SeatReview} seat */
export const wholeKinds = (seat) => rounded(seat.kinds, wholeParts(seat).mistakes);

/** Who won; empty if nobody had a rival. @param {Review} review */
export function result({ seats }) {
  const [first, second] = seats.filter((seat) => seat.rank).sort((one, other) => other.total - one.total);
  if (!first || seats.length < 2) return "";
  if (!second) return _("{name} wins!", { name: first.name });
  const names = seats.flatMap(({ rank, name }) => (rank === 1 ? [name] : []));
  if (names.length > 1) return _("A tie: {names}!", { names: names.join(", ") });
  return ngettext("{name} wins by {n} point.", "{name} wins by {n} points.", first.total - second.total, {
    name: first.name,
  });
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
