/** A review's figures, rounded, and its one line on who was unlucky and who is in bad faith. */

import { highest } from "../../lib/coach/moves.ts";
import { _, ngettext, signed } from "../../lib/i18n.ts";
import type { Review, SeatReview } from "../../solver/types.js";

export const PARTS = ["expected", "luck", "mistakes", "skips", "unplayed", "approximation"] as const;

/** Whole numbers that add up to the total. */
function rounded(parts: Record<string, number>, total: number) {
  const names = Object.keys(parts);
  const whole = Object.fromEntries(names.map((name) => [name, Math.floor(parts[name])]));
  const missing = names.reduce((left, name) => left - whole[name], total);
  const nearestAbove = names.sort((one, other) => whole[one] - parts[one] - (whole[other] - parts[other]));
  for (const name of nearestAbove.slice(0, missing)) whole[name]++;
  return whole;
}

/** The parts to show. The expected score is the same for every seat. */
export function wholeParts(seat: SeatReview) {
  const parts = Object.fromEntries(PARTS.map((name) => [name, seat[name]]));
  return rounded({ ...parts, expected: Math.round(seat.expected) }, seat.total);
}

export const wholeKinds = (seat: SeatReview) => rounded(seat.kinds, wholeParts(seat).mistakes);

/** Who won; empty if nobody had a rival. */
export function result({ seats }: Review) {
  const [first, second] = seats.filter((seat) => seat.rank).sort((one, other) => other.total - one.total);
  if (!first || seats.length < 2) return "";
  const { name } = first;
  if (!second) return _("{name} wins!", { name });
  const names = seats.filter(({ rank }) => rank === 1).map((seat) => seat.name);
  if (names.length > 1) return _("A tie: {names}!", { names: names.join(", ") });
  return ngettext("{name} wins by {n} point.", "{name} wins by {n} points.", first.total - second.total, {
    name,
  });
}

export function verdict({ seats }: Review) {
  if (seats.every((seat) => seat.verdict === "left")) return _("Nobody finished, so there is no verdict.");

  function most(kind: SeatReview["verdict"], measure: (seat: SeatReview) => number) {
    const seat = highest(
      seats.filter((each) => each.verdict === kind),
      measure,
    );
    if (!seat) return undefined;
    const { luck, mistakes, skips } = wholeParts(seat);
    return { name: seat.name, luck: signed(luck), faults: signed(mistakes + skips) };
  }

  const unlucky = most("unlucky", ({ luck }) => -luck);
  const lucky = most("lucky", ({ luck }) => luck);
  const culprit = most("bad_faith", ({ mistakes, skips }) => -mistakes - skips);
  const luck = unlucky
    ? _("{name} really was unlucky ({luck}).", unlucky)
    : lucky && _("{name} can thank the dice ({luck}).", lucky);
  if (!luck && !culprit) return _("Nobody was unlucky, and nobody is in bad faith.");
  const faith = culprit
    ? _("If {name} blames the dice, that is bad faith: luck {luck}, own fault {faults}.", culprit)
    : _("Nobody is in bad faith.");
  return luck ? `${luck} ${faith}` : faith;
}
