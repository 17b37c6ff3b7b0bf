/** What every page does. */

import { shareFilesWhenInstalled } from "../phone/files.js";
import { keepApp } from "../phone/installing.js";
import { keepSeats } from "../phone/kept-seats.js";
import { keepInTouch } from "../phone/presence.js";
import { findAll } from "./dom.js";
import { mountDoor } from "./door.js";
import { _, language, translatesItself } from "./i18n.js";
import { remember } from "./memory.js";
import { served } from "./places.js";
import { isRefusal } from "./refusals.js";
import { watchForRematches } from "./rematch.js";
import { guardTaps } from "./taps.js";
import { showRefusal } from "./toast.js";

const WORDED_ATTRIBUTES = ["aria-label", "title", "placeholder"];
const YEAR_S = 365 * 24 * 3600;

/** @param {string | null} text */
function translated(text) {
  return text?.replace(/\S(.*\S)?/s, (words) => _(words)) ?? "";
}

/** A standalone page holds nothing but our own messages, each whole. */
function translatePage() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = translated(texts.currentNode.nodeValue);
  for (const name of WORDED_ATTRIBUTES) {
    for (const worded of findAll(`[${name}]`))
      worded.setAttribute(name, translated(worded.getAttribute(name)));
  }
  document.title = document.title.replace(/.*(?= · )/, translated);
}

/** @param {HTMLAnchorElement} link */
function offerLanguage(link) {
  link.search = String(new URLSearchParams({ next: location.pathname + location.search }));
  // A club's key, a friend's challenge or a position is in the fragment, which may change meanwhile.
  link.addEventListener("click", () => (link.hash = location.hash));
  if (!translatesItself) return;
  const address = new URL(location.href);
  address.searchParams.set("lang", link.lang); // In case nothing can be remembered.
  link.href = address.href;
  link.addEventListener("click", () => {
    remember("language", link.lang);
    if (served) document.cookie = `yam_lang=${link.lang}; path=/; max-age=${YEAR_S}; samesite=lax`;
  });
}

/** A refusal that nothing has caught still tells her why the page did nothing. @param {Event} event @param {unknown} error */
function lastResort(event, error) {
  if (!isRefusal(error)) return;
  event.preventDefault();
  showRefusal(error);
}

addEventListener("error", (event) => lastResort(event, event.error));
addEventListener("unhandledrejection", (event) => lastResort(event, event.reason));
if (translatesItself) translatePage();
else remember("language", language);
document.documentElement.removeAttribute("data-untranslated");
for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-language]"))) offerLanguage(link);
guardTaps();
keepInTouch();
watchForRematches();
keepSeats();
mountDoor();
shareFilesWhenInstalled();
// What this page needs comes first.
addEventListener("load", keepApp);
