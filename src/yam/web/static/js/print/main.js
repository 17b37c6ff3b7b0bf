/** Offer only the numbers of grids that fit the chosen page. */

import { request } from "../shared/api.js";
import { element, find, setAttributes } from "../shared/dom.js";
import { pickRules } from "../shared/offer.js";
import { drawSheet } from "../shared/sheet.js";
import { showRefusal } from "../shared/toast.js";

/** @type {HTMLFormElement} */
const form = find("#print");
/** @type {HTMLSelectElement} */
const grids = find("[name=grids]", form);

/** @param {Record<string, number[]>} mostGrids by paper size: without the summary, then with it */
function offerGrids(mostGrids) {
  const chosen = new FormData(form);
  const most = mostGrids[String(chosen.get("paper"))][Number(chosen.has("summary"))];
  const wanted = Math.min(grids.selectedIndex, most);
  grids.replaceChildren(grids.options[0], ...Array.from({ length: most }, (_hole, index) => element("option", {}, String(index + 1))));
  grids.selectedIndex = wanted;
}

const kit = await pickRules();
const query = new URLSearchParams({ rules: kit.layout.name });
setAttributes(find("[name=rules]", form), { value: kit.layout.name });
setAttributes(find("#change"), { href: `/house-rules?${query}` });
find("#change").before(drawSheet(kit));
request(`/api/print/most-grids?${query}`).then((mostGrids) => {
  offerGrids(mostGrids);
  form.addEventListener("change", () => offerGrids(mostGrids));
}, showRefusal);
