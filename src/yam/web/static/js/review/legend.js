/** Tapping a name picks its line out of the chart. */

import { findAll } from "../shared/dom.js";

const names = findAll(".legend button");

for (const tapped of names) {
  tapped.addEventListener("click", () => {
    const picked = tapped.getAttribute("aria-pressed") === "true" ? null : tapped.dataset.series;
    for (const name of names) name.setAttribute("aria-pressed", String(name.dataset.series === picked));
    for (const line of findAll(".plot g")) line.classList.toggle("faded", Boolean(picked) && line.dataset.series !== picked);
  });
}
