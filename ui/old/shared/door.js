/** The button that lets phones in. Only the screen of the computer that runs Yam has it. */

import { request } from "./api.js";
import { button, findAll } from "./dom.js";
import { _ } from "./i18n.js";
import { served } from "./places.js";
import { ignoreRefusal } from "./refusals.js";
import { showRefusal, toast } from "./toast.js";

/**
 * @typedef {object} Door
 * @property {boolean} open
 * @property {boolean} fixed by the command line
 * @property {{ip: string, adapter: string}[]} addresses the first is the one in links
 * @property {boolean} reached whether another device is connected
 * @property {string} system `win32`, `darwin` or another
 */

const mayBeOwnScreen = served && ["127.0.0.1", "localhost"].includes(location.hostname);
/** @type {Set<(door: Door) => void>} */
const watchers = new Set();

/** As last seen; null on any other screen. @type {Door | null} */
export let door = null;

export async function lookAtDoor() {
  if (mayBeOwnScreen) door = (await request("/api/door").catch(ignoreRefusal)) ?? door;
  for (const watcher of watchers) if (door) watcher(door);
}

/** @param {(door: Door) => void} watcher */
export function watchDoor(watcher) {
  watchers.add(watcher);
  if (door) watcher(door);
}

/** Whether it was done. @param {boolean} open @param {string} [address] the one to put in links */
export async function setDoor(open, address) {
  await request("/api/door", { body: { open, address } }).catch(showRefusal);
  await lookAtDoor();
  return door?.open === open;
}

/** Offer it under every page and in the table's menu, for a game that is resumed or an evening that ends. */
export function mountDoor() {
  if (!mayBeOwnScreen) return;
  for (const place of findAll("footer.site, #menu > .stack")) {
    const press = async () => {
      const open = !door?.open;
      if (await setDoor(open)) toast(open ? _("Phones can now come in.") : _("Phones are shut out."));
    };
    const toggle = button({ class: "button quiet door", hidden: true }, press);
    place.append(toggle);
    watchDoor(({ open, fixed }) => {
      toggle.hidden = fixed;
      toggle.textContent = open ? _("Shut phones out") : _("Let phones in");
    });
  }
  lookAtDoor();
}
