/** One player of this phone: her scores and her points lost over time, and her record against each bot. */

import { pointsLost } from "../phone/points-lost.js";
import { drawCurve, drawLevels, plot } from "../review/plot.js";
import { element, find, shape } from "../shared/dom.js";
import { figures } from "../shared/figures.js";
import { _, botName, language, number } from "../shared/i18n.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { againstBots, seatOf } from "./standings.js";

/** @import { Summary } from "../../engine/store.js" */

/** Each must be reviewed once, on a phone. */
const MOST_CHARTED = 30;
const MOST_DOTTED = 16;
let showing = 0;

/** One game makes no chart. @param {string} selector @param {Summary[]} games oldest first @param {number[]} values */
function showChart(selector, games, values) {
  const place = find(selector);
  place.hidden = values.length < 2;
  if (place.hidden) return;
  const { levels, lines } = plot([values]);
  const date = (/** @type {Summary} */ game) =>
    new Date(game.created_at).toLocaleDateString(language, { dateStyle: "medium" });
  const label = `${find("h3", place).textContent}: ${values.map((value) => number(value)).join(", ")}`;
  const drawing = shape(
    "svg",
    { role: "img", "aria-label": label },
    ...drawLevels(levels),
    shape("text", { y: "100%", dy: 20 }, date(games[0])),
    shape("text", { x: "100%", y: "100%", dy: 20, "text-anchor": "end" }, date(games[games.length - 1])),
    drawCurve(1, lines[0].points, values.length <= MOST_DOTTED),
  );
  find(".graph", place).replaceChildren(drawing);
}

/** @param {Summary[]} games those of one group, latest first @param {string[]} names of the people in them */
export async function showPlayer(games, names) {
  /** @type {HTMLSelectElement} */
  const picker = find("#player select");
  const [turn, name] = [++showing, names.includes(picker.value) ? picker.value : names[0]];
  picker.replaceChildren(
    ...names.map((one) => element("option", { value: one, selected: one === name }, one)),
  );
  picker.onchange = () => showPlayer(games, names);
  const hers = games.filter((game) => name && seatOf(game, name) >= 0).reverse();
  const duels = againstBots(hers, name).map(([level, ...outcomes]) => [botName(level), ...outcomes]);
  find("#player").hidden = hers.length < 2 && !duels.length;
  find("#bots").hidden = !duels.length;
  find("#bots div").replaceChildren(figures([_("Against"), _("Ahead"), _("Tied"), _("Behind")], duels));
  const latest = hers.slice(-MOST_CHARTED);
  showChart(
    "#scores",
    latest,
    latest.map((game) => game.seats[seatOf(game, name)].total),
  );

  const reviewable = hers.filter(({ settings }) => settings.dice === "app").slice(-MOST_CHARTED);
  /** @type {number[]} */
  const lost = [];
  showChart("#lost", [], lost);
  if (reviewable.length < 2) return;
  // From the latest back, so that the chart grows as the reviews come.
  for (const game of [...reviewable].reverse()) {
    const figure = await pointsLost(game.id, seatOf(game, name)).catch(ignoreRefusal);
    if (turn !== showing || figure === undefined) return;
    showChart("#lost", reviewable.slice(-lost.unshift(figure)), lost);
  }
}
