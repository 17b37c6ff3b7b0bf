/** Keep the app on the phone, and let an update in between games. */

import { signal } from "@preact/signals";
import { atTable } from "./activity.ts";
import { pageAddress } from "./places.ts";
import { gameUnderWay } from "./under-way.ts";

const RETRY_MS = 800;

/** The browser's offer to install the app, once it has made one. */
export const installOffer = signal<{ prompt(): void } | null>(null);

/** Whether a service worker answers for the app when there is no network. */
export function isKept() {
  return Boolean(navigator.serviceWorker?.controller);
}

/**
 * Chromium can lose a request that it makes as the workers change places. So only the page in view asks, once it
 * has stopped loading and no tap may be opening another. The worker also refuses while any tab is at a table.
 */
function letUpdatesIn(registration: ServiceWorkerRegistration) {
  let fetched = -1;
  addEventListener("click", () => {
    fetched = -1;
  });
  setInterval(() => {
    if (!registration.waiting || document.hidden || atTable.peek() || gameUnderWay()) return;
    const before = fetched;
    fetched = performance.getEntriesByType("resource").length;
    if (fetched === before) registration.waiting.postMessage("take over");
  }, RETRY_MS);
}

/**
 * No worker can answer for the address without its last slash. A static host redirects that one for good,
 * and a browser that has once seen it do so follows with no network.
 */
function learnRedirect(root: string) {
  if (root !== "/") fetch(root.slice(0, -1), { mode: "no-cors" }).catch(() => {});
}

export async function keepApp() {
  // Over plain http there is no such worker.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const root = pageAddress("");
  const known = await workers.getRegistration(root).catch(() => null);
  // With no network, registering again would fail.
  const ours = known && new URL(known.scope).pathname === root ? known : null;
  const registration = ours ?? (await workers.register(`${root}service-worker.js`).catch(() => null));
  if (!registration) return;
  // The worker takes this page, fetches whatever its cache has lost, and says whether it has the whole app.
  const check = () => registration.active?.postMessage("check");
  workers.onmessage = ({ data }) =>
    document.documentElement.toggleAttribute("data-offline-ready", data.whole);
  workers.addEventListener("controllerchange", check);
  function refresh() {
    if (document.hidden) return;
    check();
    registration?.update().catch(() => {});
  }
  refresh();
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  letUpdatesIn(registration);
  learnRedirect(root);
}

addEventListener("beforeinstallprompt", (offer) => {
  // The browser's own banner would lie over the dice.
  offer.preventDefault();
  installOffer.value = offer as Event & { prompt(): void };
});
