/** Draw the sheets that the server has put in the page as data. */

import { findAll } from "./dom.js";
import { Kit } from "./kit.js";
import { drawFilledSheet } from "./sheet.js";

for (const place of findAll("[data-sheet]")) {
  const { kit, written, sums, title } = JSON.parse(place.dataset.sheet ?? "");
  place.replaceWith(drawFilledSheet(new Kit(kit), written, sums, { title: title || undefined }));
}
