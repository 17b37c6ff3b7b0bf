/** Opening the installed app goes straight back to the game under way. This runs before the home page does. */

import { pageAddress } from "../shared/places.js";
import { gameUnderWay } from "./under-way.js";

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const launched =
  visit?.type === "navigate" && !document.referrer.startsWith(location.origin) && !location.search;
const game = gameUnderWay();

if (game && launched && matchMedia("(display-mode: standalone)").matches) {
  stop(); // The home page's modules would only delay the table's.
  location.replace(pageAddress("table", { game }));
}
