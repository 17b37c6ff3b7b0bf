/** Where the app's files and pages are, on a server or under any path of a static host. */

const ASSETS = new URL(".", import.meta.url);
const ROOT = new URL("../../", ASSETS).pathname;

/** Whether this copy of the app belongs to a server, be that server there or not. */
export const served: boolean = Reflect.get(globalThis, "yamServed");

export function asset(path: string) {
  return new URL(path, ASSETS).href;
}

/** The address of a page such as `rules`. The home page has no name. */
export function pageAddress(name: string, query?: Record<string, string>) {
  return ROOT + (name && `${name}.html`) + (query ? `?${new URLSearchParams(query)}` : "");
}

/** The game that the address names: one of the server's, its read-only view, or one of this phone's. */
export function addressedGame() {
  const [, kind, id] = /^\/([gw])\/([^/]+)/.exec(served ? location.pathname : "") ?? [];
  const local = new URLSearchParams(location.search).get("game") ?? "";
  return id ? { id, local: false, watching: kind === "w" } : { id: local, local: true, watching: false };
}
