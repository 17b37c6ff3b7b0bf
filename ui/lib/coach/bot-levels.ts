/** What the bots lose in a game, for a player to measure herself against. */

import type { Lesson } from "./progress.ts";

const LEVELS = ["novice", "regular", "expert", "queen"];

/** Each level's mean score, with the luck taken off. docs/figures.md gives the method. */
const BOT_MEANS: Record<string, number[] | undefined> = {
  reines: [520.3, 609.7, 640.9, 690.5],
  complexe: [508.4, 593.8, 623.9, 676.7],
  sommes: [707.0, 812.4, 847.9, 913.4],
  simple: [162.8, 178.5, 185.7, 188.4],
  classique: [221.2, 234.8, 242.6, 245.9],
  yatzy: [209.0, 231.2, 243.8, 248.4],
  americain: [226.5, 242.4, 250.8, 254.6],
  cinq: [885.0, 1004.9, 1050.4, 1143.5],
  yamb: [866.3, 995.8, 1054.6, 1135.8],
};

/** The weakest first. Under house rules, a bot loses the same share of the best mean as in the usual game. */
export function botLevels({ rules, columns, expected }: Lesson) {
  const usual = columns.length > 1 ? "reines" : "simple";
  const means = BOT_MEANS[Object.hasOwn(BOT_MEANS, rules) ? rules : usual] ?? [];
  const best = means[means.length - 1];
  return LEVELS.map((level, index) => ({ level, lost: Math.abs(expected) * (1 - means[index] / best) }));
}
