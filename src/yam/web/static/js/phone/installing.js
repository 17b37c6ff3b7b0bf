/** Keep the app on the phone, and let an update in between games. */

import { findAll } from "../shared/dom.js";
import { pageAddress } from "../shared/places.js";
import { gameUnderWay } from "./under-way.js";

/** Whether the app would open with no network. */
export function isKept() {
  return Boolean(navigator.serviceWorker?.controller);
}

export async function keepApp() {
  // Over plain http there is no such worker.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const mark = () => document.documentElement.toggleAttribute("data-offline-ready", isKept());
  workers.addEventListener("controllerchange", mark);
  mark();
  const registration = await workers.register(`${pageAddress("")}service-worker.js`).catch(() => null);
  if (!registration) return;
  // The worker also refuses while any tab is at a table.
  const letIn = () => gameUnderWay() || registration.waiting?.postMessage("take over");
  const watch = () => registration.installing?.addEventListener("statechange", letIn);
  registration.addEventListener("updatefound", watch);
  watch();
  letIn();
  // After a forced reload the worker is there, but has not been given this page.
  if (!isKept()) registration.active?.postMessage("claim");
  registration.update().catch(() => {});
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
