/** The habit behind a mistake. */

import type { Decision } from "../../solver/types.js";
import type { Kit } from "../kit.ts";

export const HABITS = [
  "announce",
  "sec",
  "greedy",
  "hold",
  "early",
  "unblock",
  "bonus",
  "strike",
  "sums",
  "order",
  "box",
] as const;

export type Habit = (typeof HABITS)[number];

export function isOrdered(kit: Kit, box: string): boolean {
  return kit.layout.columns[kit.boxes.get(box)?.column ?? 0].starts.length > 0;
}

/** The first that fits. */
export function habitOf(
  kit: Kit,
  { played, better, kind }: Pick<Decision, "played" | "better" | "kind">,
): Habit {
  if ("announce" in played || "announce" in better) return "announce";
  if (kind === "sec" && "write" in better && better.points) return "sec";
  if ("keep" in played) return "keep" in better ? "hold" : "greedy";
  if ("keep" in better) return "early";
  const movesOn = isOrdered(kit, better.write);
  if (movesOn && !better.points && !kit.row(better.write).face) return "unblock";
  if (played.reason === "bonus_behind" || played.reason === "bonus_lost") return "bonus";
  if (!played.points) return "strike";
  if (movesOn && !isOrdered(kit, played.write)) return "order";
  return kit.row(played.write).difference ? "sums" : "box";
}
