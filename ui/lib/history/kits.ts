/** The rule sets that this phone has met: the app's, her club's as last seen, and those of its own games. */

import { RuleSet } from "../../engine/rules/ruleset.js";
import { Kit, type KitData } from "../kit.ts";
import { recall } from "../memory.ts";
import { shippedKits } from "../offer.tsx";
import { theStore } from "../phone-games.ts";

/** By fingerprint. */
export type Kits = Map<string, Kit>;

export async function knownKits(): Promise<Kits> {
  const store = await theStore();
  const [shipped, played] = await Promise.all([shippedKits(), store.kits() as Promise<KitData[]>]);
  const all = [...played, ...recall<KitData[]>("club_kits", []), ...shipped.house, ...shipped.built_in];
  return new Map(all.map((data) => [data.layout.fingerprint, new Kit(data)]));
}

export function rulesOf(kits: Kits) {
  return new Map([...kits].map(([fingerprint, kit]) => [fingerprint, new RuleSet(kit.data)]));
}
