/** The sheet to photocopy: the server's PDF, or with no server the browser's own printing. */

import { isAlone, serverOrPhone } from "../phone/presence.js";
import { request } from "../shared/api.js";
import { element, find, setAttributes } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { pickRules } from "../shared/offer.js";
import { grid, printSheets } from "../shared/printout.js";
import { drawSheet } from "../shared/sheet.js";
import { showRefusal } from "../shared/toast.js";

/** @type {HTMLFormElement} */
const form = find("#print");
/** @type {HTMLSelectElement} */
const grids = find("[name=grids]", form);

/** Offer only the numbers that fit. @param {Record<string, number[]>} mostGrids by paper size: without the summary, then with it */
function offerGrids(mostGrids) {
  const chosen = new FormData(form);
  const most = mostGrids[String(chosen.get("paper"))][Number(chosen.has("summary"))];
  const wanted = Math.min(grids.selectedIndex, most);
  grids.replaceChildren(
    grids.options[0],
    ...Array.from({ length: most }, (_hole, index) => element("option", {}, String(index + 1))),
  );
  grids.selectedIndex = wanted;
}

// Choosing other rules reloads the page.
/** @type {HTMLTextAreaElement} */
const namesField = find("[name=names]", form);
namesField.value ||= recall("printed_names", "");
namesField.addEventListener("input", () => remember("printed_names", namesField.value));

const kit = await pickRules();
const query = new URLSearchParams({ rules: kit.layout.name });
setAttributes(find("[name=rules]", form), { value: kit.layout.name });
setAttributes(find("#change"), { href: `/house-rules?${query}` });
find("#change").before(drawSheet(kit));

function printHere() {
  const chosen = new FormData(form);
  const summary = chosen.has("summary");
  const { across, down } = grid(kit, summary);
  const names = String(chosen.get("names"))
    .split(/[,\n]/)
    .map((name) => name.trim())
    .filter(Boolean);
  // Each player has her grid on each page, or on each run of pages if one is too small for them all.
  const run = Math.max(1, Math.ceil(names.length / (across * down))) * across * down;
  const length = run * Number(chosen.get("pages"));
  printSheets(
    kit,
    Array.from({ length }, (_hole, index) => drawSheet(kit, { title: names[index % run] ?? "" })),
    summary,
  );
}

form.addEventListener("submit", (event) => {
  if (!isAlone()) return;
  event.preventDefault();
  printHere();
});

async function askForGrids() {
  const mostGrids = await request(`/api/print/most-grids?${query}`);
  offerGrids(mostGrids);
  form.addEventListener("change", () => offerGrids(mostGrids));
}

serverOrPhone(askForGrids, async () => {}).catch(showRefusal);
