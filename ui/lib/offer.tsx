/** The rule sets that this browser may choose from: the built-in ones, the site's own, and her club's. */

import type { Signal } from "@preact/signals";
import { request } from "./api.ts";
import { _, explain } from "./i18n.ts";
import { Kit, type KitData } from "./kit.ts";
import { recall, remember } from "./memory.ts";
import { keepNetworks } from "./networks.ts";
import { asset, served } from "./places.ts";
import { PATIENCE_MS, serverOrPhone } from "./presence.ts";
import { Refusal } from "./refusals.ts";

export interface Offer {
  builtIn: Kit[];
  house: Kit[];
}

/** The club's rule sets, or as they were last seen. */
export function clubKits() {
  const lastSeen = async () => (served ? recall<KitData[]>("club_kits", []) : []);
  async function fetched() {
    const kits = await request<KitData[]>("/api/club/kits", { timeoutMs: PATIENCE_MS });
    remember("club_kits", kits);
    keepNetworks(kits);
    return kits;
  }
  return serverOrPhone(fetched, lastSeen).catch(lastSeen);
}

/** Those that came with the app. */
export function shippedKits() {
  return request<{ built_in: KitData[]; house: KitData[] }>(asset("kits.json"));
}

export async function loadOffer(): Promise<Offer> {
  const [shipped, club] = await Promise.all([shippedKits(), clubKits()]);
  const opened = (kits: KitData[]) => kits.map((kit) => new Kit(kit));
  return { builtIn: opened(shipped.built_in), house: opened([...shipped.house, ...club]) };
}

/** Whatever the case and the accents. House rules come first. */
export function kitNamed({ builtIn, house }: Offer, name: string) {
  return [...house, ...builtIn].find(
    (kit) => !kit.layout.name.localeCompare(name, "en", { sensitivity: "base" }),
  );
}

/** The name of the rules last chosen on the home page. Earlier releases wrote a prefix before house rules. */
export function lastRules() {
  const fields = new Map(recall<[string, string][]>("options", []));
  return fields.get("rules")?.replace(/^house:/, "") ?? "";
}

/** The rules that the address asks for, or else those last chosen on the home page. */
export function askedKit(offer: Offer) {
  const name = new URLSearchParams(location.search).get("rules");
  if (!name) return kitNamed(offer, lastRules()) ?? offer.builtIn[0];
  const kit = kitNamed(offer, name);
  if (!kit) throw new Refusal("rules_not_offered", explain("rules_not_offered", { name: name.slice(0, 60) }));
  return kit;
}

/** A list of rules. The address follows the choice, so that a reload or a link keeps it. */
export function RulesPicker({
  offer,
  chosen,
  unlabelled,
}: {
  offer: Offer;
  chosen: Signal<Kit>;
  unlabelled?: boolean;
}) {
  function choose(name: string) {
    chosen.value = kitNamed(offer, name) ?? chosen.value;
    const address = new URL(location.href);
    address.searchParams.set("rules", name);
    history.replaceState(null, "", address);
  }
  const option = ({ layout, words }: Kit) => <option value={layout.name}>{words.title}</option>;
  return (
    <label id="rules-picker" class="field">
      <span class={unlabelled ? "visually-hidden" : undefined}>{_("Rules")}</span>
      <select
        name="rules"
        value={chosen.value.layout.name}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {offer.builtIn.map(option)}
        {offer.house.length > 0 && <optgroup label={_("House rules")}>{offer.house.map(option)}</optgroup>}
      </select>
    </label>
  );
}
