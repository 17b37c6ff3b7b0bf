/** The rules and the years each take one line, which slides. The chosen ones must be in view. */

import { findAll } from "../shared/dom.js";

for (const chosen of findAll(".pills [aria-current]")) {
  const line = /** @type {HTMLElement} */ (chosen.parentElement);
  line.scrollLeft = chosen.offsetLeft - line.offsetLeft - (line.offsetWidth - chosen.offsetWidth) / 2;
}
