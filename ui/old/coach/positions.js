/** Positions that leave their game, for the adviser or a puzzle. Their rules go with them. */

import { serverOrPhone } from "../phone/presence.js";
import { thinkerOf } from "../phone/thinking.js";
import { request } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { Kit } from "../shared/kit.js";
import { recall, remember } from "../shared/memory.js";
import { loadOffer } from "../shared/offer.js";
import { pageAddress } from "../shared/places.js";

/** @import { KitData } from "../shared/kit.js" */
/** @import { Advice } from "../shared/options.js" */
/** @import { Seat } from "../table/state.js" */

/** @typedef {{sheet: Record<string, number>, dice: readonly number[], throw: number, sec: boolean, announced?: string | null}} Position */

const KITS_KEPT = 8;
/** A server's very first advice compiles its solver. */
const COMPILING_MS = 120_000;

/** @type {ReturnType<typeof loadOffer> | undefined} */
let offer;
/** Rules that only this phone knows. @type {WeakSet<Kit>} */
const unlisted = new WeakSet();
const keptKits = () => recall("kits", /** @type {KitData[]} */ ([]));

/** House rules may be edited or deleted before their position is opened. @param {Kit} kit */
export function keepKit({ data, layout }) {
  const others = keptKits().filter((other) => other.layout.fingerprint !== layout.fingerprint);
  remember("kits", [data, ...others].slice(0, KITS_KEPT));
}

/** @param {string} fingerprint */
export async function kitOf(fingerprint) {
  const { builtIn, house } = await (offer ??= loadOffer());
  const isWanted = (/** @type {Kit | KitData} */ { layout }) => layout.fingerprint === fingerprint;
  const [listed, kept] = [[...builtIn, ...house].find(isWanted), keptKits().find(isWanted)];
  if (listed || !kept) return listed;
  const kit = new Kit(kept);
  unlisted.add(kit);
  return kit;
}

/** The server's solver is exact sooner than the phone's.
 * @param {Kit} kit @param {Position & {target?: number, rivals?: Position["sheet"][]}} position @returns {Promise<Advice>} */
export function adviceOn(kit, { throw: throws, ...rest }) {
  const onPhone = async () => (await thinkerOf(kit.layout)).advise({ ...rest, throws });
  const body = { rules: kit.layout.name, ...rest, throw: throws };
  const onServer = () => request("/api/adviser/advice", { body, timeoutMs: COMPILING_MS });
  return unlisted.has(kit) ? onPhone() : serverOrPhone(onServer, onPhone);
}

/** The position alone. @param {Position} decision @returns {Position} */
export function positionOf({ sheet, dice, throw: throws, sec, announced }) {
  return { sheet, dice, throw: throws, sec, ...(announced && { announced }) };
}

/** @param {Seat} seat */
export const sheetOf = ({ sheet, extra_yams }) => (extra_yams ? { ...sheet, extra_yams } : sheet);

/** @param {Seat} seat */
export const positionAt = (seat) => positionOf({ ...seat, sheet: sheetOf(seat), throw: seat.throws });

/** @param {Kit} kit @param {Position} position */
export function adviserLink(kit, position) {
  const carried = { rules: kit.layout.fingerprint, position: JSON.stringify(positionOf(position)) };
  const href = `${pageAddress("adviser")}#${new URLSearchParams(carried)}`;
  const link = element("a", { class: "button to-adviser", href }, _("Open in the adviser"));
  for (const way of ["click", "auxclick", "contextmenu"]) link.addEventListener(way, () => keepKit(kit));
  return link;
}
