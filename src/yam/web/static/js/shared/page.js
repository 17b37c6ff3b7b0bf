/** What every page does. */

import { findAll } from "./dom.js";

for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-language]"))) {
  link.search = String(new URLSearchParams({ next: location.pathname + location.search }));
}
