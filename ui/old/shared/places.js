/** Where the app's files and pages are, on a server or under any path of a static host. */

const ASSETS = new URL("../", import.meta.url);
const ROOT = new URL("../../", ASSETS).pathname;
/** A server makes these itself, so that it can say when the rules asked for do not exist. */
const SERVERS_PAGES = ["rules", "adviser", "print"];

/** Whether this copy of the app belongs to a server, be that server there or not. */
export const served = document.documentElement.hasAttribute("data-served");

/** @param {string} path such as `icons/sprite.svg` */
export function asset(path) {
  return new URL(path, ASSETS).href;
}

/** @param {string} name such as `rules`; empty for the home page @param {Record<string, string>} [query] */
export function pageAddress(name, query) {
  const file = !name || (served && SERVERS_PAGES.includes(name)) ? name : `${name}.html`;
  return ROOT + file + (query ? `?${new URLSearchParams(query)}` : "");
}

/** The game that the address names: one of the server's, its read-only view, or one of this phone's. */
export function addressedGame() {
  const [, kind, id] = /^\/([gw])\/([^/]+)/.exec(served ? location.pathname : "") ?? [];
  const local = new URLSearchParams(location.search).get("game") ?? "";
  return id ? { id, local: false, watching: kind === "w" } : { id: local, local: true, watching: false };
}
