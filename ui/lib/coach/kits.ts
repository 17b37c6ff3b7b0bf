/** A position may leave its game, for the adviser or a puzzle. Its rules go with it. */

import { Kit, type KitData } from "../kit.ts";
import { recall, remember } from "../memory.ts";
import { loadOffer } from "../offer.tsx";

const KITS_KEPT = 8;

const keptKits = () => recall<KitData[]>("kits", []);

/** House rules may be edited or deleted before their position is opened. */
export function keepKit({ data, layout }: Kit) {
  const others = keptKits().filter((other) => other.layout.fingerprint !== layout.fingerprint);
  remember("kits", [data, ...others].slice(0, KITS_KEPT));
}

export async function kitOf(fingerprint: string) {
  const isWanted = ({ layout }: Kit | KitData) => layout.fingerprint === fingerprint;
  const kept = keptKits().find(isWanted);
  if (kept) return new Kit(kept);
  const { builtIn, house } = await loadOffer();
  return [...builtIn, ...house].find(isWanted);
}
