/** A result's sheets, which are kept packed. */

import { asRefusal } from "../../engine/rules/errors.js";
import type { RuleSet } from "../../engine/rules/ruleset.js";
import { unpackSheet } from "../../engine/table/result.js";
import type { GameResult, SeatResult } from "./result.ts";

/** The rule sets that this phone has, by fingerprint. */
export type KnownRules = Map<string, RuleSet>;

/** Undefined unless she has a sheet that fits these rules and her total. */
export function sheetOf(
  { sheet: packed, total }: Pick<SeatResult, "sheet" | "total">,
  rules: RuleSet | undefined,
) {
  try {
    const sheet = packed && rules ? unpackSheet(packed, rules) : undefined;
    return sheet?.total === total ? sheet : undefined;
  } catch (error) {
    asRefusal(error);
    return undefined;
  }
}

/** With each sheet's points by box, as a club takes them. */
export function withOpenSheets(game: GameResult, known: KnownRules) {
  const rules = known.get(game.fingerprint);
  return { ...game, seats: game.seats.map((seat) => ({ ...seat, sheet: sheetOf(seat, rules)?.toObject() })) };
}
