/** Keep the app on the phone, and let an update in between games. */

import { findAll } from "../shared/dom.js";
import { pageAddress } from "../shared/places.js";
import { gameUnderWay } from "./under-way.js";

const RETRY_MS = 800;

/** Whether the app would open with no network. */
export function isKept() {
  return Boolean(navigator.serviceWorker?.controller);
}

/**
 * Chromium can lose a request that it makes as the workers change places. So only the page in view asks, once it
 * has stopped loading and no tap may be opening another. The worker also refuses while any tab is at a table.
 * @param {ServiceWorkerRegistration} registration
 */
function letUpdatesIn(registration) {
  let fetched = -1;
  addEventListener("click", () => (fetched = -1));
  setInterval(() => {
    if (!registration.waiting || document.hidden || gameUnderWay()) return;
    const before = fetched;
    fetched = performance.getEntriesByType("resource").length;
    if (fetched === before) registration.waiting.postMessage("take over");
  }, RETRY_MS);
}

export async function keepApp() {
  // Over plain http there is no such worker.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const mark = () => document.documentElement.toggleAttribute("data-offline-ready", isKept());
  workers.addEventListener("controllerchange", mark);
  mark();
  const root = pageAddress("");
  const known = await workers.getRegistration(root).catch(() => null);
  // With no network, registering again would fail.
  const ours = known && new URL(known.scope).pathname === root;
  const registration = ours ? known : await workers.register(`${root}service-worker.js`).catch(() => null);
  if (!registration) return;
  if (!document.querySelector("#game")) letUpdatesIn(registration);
  // After a forced reload the worker is there, but has not been given this page.
  if (!isKept()) registration.active?.postMessage("check");
  if (ours) registration.update().catch(() => {});
}

addEventListener("beforeinstallprompt", (offer) => {
  // The browser's own banner would lie over the dice.
  offer.preventDefault();
  for (const button of findAll("#install")) {
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      Reflect.get(offer, "prompt").call(offer);
    };
  }
});
