/** The charts of expected totals and of winning chances, each with its legend and its table. */

import { button, element, find, findAll, shape } from "../shared/dom.js";
import { figures } from "../shared/figures.js";
import { _, number } from "../shared/i18n.js";
import { drawCurve, drawLevels, plot } from "./plot.js";

/** @import { SeatReview } from "./verdict.js" */

/** @param {number[][]} values */
function drawing(values) {
  const { turns, levels, lines } = plot(values);
  const curves = lines.map(({ points, labelY }, index) => {
    const [last, curve] = [points.length - 1, drawCurve(index + 1, points, false)];
    const place = { x: `${points[last][0]}%`, y: `${labelY}%`, dx: 7, dy: "0.35em" };
    curve.append(shape("text", place, number(values[index][last])));
    return curve;
  });
  return [
    ...drawLevels(levels),
    ...turns.map(([turn, x]) =>
      shape(
        "text",
        { x: `${x}%`, y: "100%", dy: "1.5em", "text-anchor": turn ? "middle" : "start" },
        String(turn || _("Turn")),
      ),
    ),
    ...curves,
  ];
}

/** Tapping a name picks its line out of the chart. @param {HTMLElement} card @param {SeatReview} seat @param {number} index */
function legendEntry(card, { name }, index) {
  const pick = () => {
    const picked = entry.getAttribute("aria-pressed") === "true" ? null : index;
    findAll(".legend button", card).forEach((other, place) =>
      other.setAttribute("aria-pressed", String(place === picked)),
    );
    findAll(".plot g", card).forEach((line, place) =>
      line.classList.toggle("faded", picked !== null && place !== picked),
    );
  };
  const sample = shape(
    "svg",
    { "aria-hidden": "true" },
    shape("line", { class: "curve", x2: "100%", y1: "50%", y2: "50%" }),
  );
  const marks = { class: "button quiet", "aria-pressed": "false", "data-series": index + 1 };
  const entry = button(marks, pick, sample, element("span", { class: "name" }, name));
  return entry;
}

/** @param {HTMLElement} card @param {SeatReview[]} seats @param {number[][]} curves */
function showChart(card, seats, curves) {
  card.hidden = false;
  find(".plot > svg", card).append(...drawing(curves));
  if (seats.length > 1)
    find(".legend", card).append(...seats.map((seat, index) => legendEntry(card, seat, index)));
  const rows = Array.from({ length: Math.max(...curves.map((curve) => curve.length)) }, (_row, turn) => [
    turn,
    ...curves.map((curve) => (turn < curve.length ? number(curve[turn]) : "")),
  ]);
  find(".scroll", card).append(figures([_("Turn"), ...seats.map(({ name }) => name)], rows, null));
}

/** @param {SeatReview[]} seats */
export function showCharts(seats) {
  showChart(
    find("#chart"),
    seats,
    seats.map(({ curve }) => curve),
  );
  const chances = seats.map(({ chances = [] }) => chances.map((chance) => 100 * chance));
  if (chances.every((curve) => curve.length)) showChart(find("#chances"), seats, chances);
}
