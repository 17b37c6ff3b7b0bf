/** The rule sets that this browser may choose from: the built-in ones, the site's own, and her club's. */

import { PATIENCE_MS, serverOrPhone } from "../phone/presence.js";
import { request } from "./api.js";
import { element, find, submitOnChange } from "./dom.js";
import { _ } from "./i18n.js";
import { Kit } from "./kit.js";
import { recall, remember } from "./memory.js";
import { asset, served } from "./places.js";

/** @import { KitData } from "./kit.js" */

/** The club's rule sets, or as they were last seen. @returns {Promise<KitData[]>} */
export function clubKits() {
  const lastSeen = async () => (served ? recall("club_kits", []) : []);
  const fetched = async () => {
    const kits = await request("/api/club/kits", { timeoutMs: PATIENCE_MS });
    remember("club_kits", kits);
    return kits;
  };
  return serverOrPhone(fetched, lastSeen).catch(lastSeen);
}

/** @returns {Promise<KitData[]>} */
export async function builtInKits() {
  return (await request(asset("kits.json"))).built_in;
}

/** @param {string} [usual] the rules to choose if the address asks for none */
export async function loadOffer(usual = "") {
  /** @type {[{built_in: KitData[], house: KitData[]}, KitData[]]} */
  const [shipped, club] = await Promise.all([request(asset("kits.json")), clubKits()]);
  const [builtIn, house] = [shipped.built_in, [...shipped.house, ...club]].map((kits) =>
    kits.map((kit) => new Kit(kit)),
  );
  const asked = new URLSearchParams(location.search).get("rules") ?? usual;
  const isAsked = (/** @type {Kit} */ kit) =>
    !kit.layout.name.localeCompare(asked, "en", { sensitivity: "base" });
  /** The one that the address asks for. */
  const chosen = [...house, ...builtIn].find(isAsked) ?? builtIn[0];
  return { builtIn, house, chosen };
}

/** Fill the page's list of rules, and return the chosen ones. Choosing others reloads the page with them. @param {string} [usual] */
export async function pickRules(usual) {
  const { builtIn, house, chosen } = await loadOffer(usual);
  /** @type {HTMLFormElement} */
  const picker = find("#rules-picker");
  const option = (/** @type {Kit} */ kit) =>
    element("option", { value: kit.layout.name, selected: kit === chosen }, kit.words.title);
  const group = house.length ? [element("optgroup", { label: _("House rules") }, ...house.map(option))] : [];
  find("select", picker).replaceChildren(...builtIn.map(option), ...group);
  submitOnChange(picker);
  return chosen;
}
