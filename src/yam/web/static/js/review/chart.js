/** The chart of expected totals, its legend, and the same figures as a table. */

import { button, element, find, findAll, shape } from "../shared/dom.js";
import { figures } from "../shared/figures.js";
import { _, number } from "../shared/i18n.js";
import { plot } from "./plot.js";

/** @import { SeatReview } from "./verdict.js" */

/** @param {number} place */
const at = (place) => `${place}%`;

/** @param {SeatReview[]} seats */
function drawing(seats) {
  const { turns, levels, lines } = plot(seats.map((seat) => seat.curve));
  const curves = lines.map(({ points, labelY }, index) => {
    const [x, y] = points[points.length - 1];
    const path = shape("polyline", { class: "curve", points: points.join(" ") });
    return shape(
      "g",
      { "data-series": index + 1 },
      shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path),
      shape("circle", { cx: at(x), cy: at(y), r: 3.5 }),
      shape(
        "text",
        { x: at(x), y: at(labelY), dx: 7, dy: "0.35em" },
        number(seats[index].curve[points.length - 1]),
      ),
    );
  });
  return [
    ...levels.flatMap(([total, y]) => [
      shape("line", { class: "level", x2: "100%", y1: at(y), y2: at(y) }),
      shape("text", { y: at(y), dx: -6, dy: "0.35em", "text-anchor": "end" }, number(total)),
    ]),
    ...turns.map(([turn, x]) =>
      shape(
        "text",
        { x: at(x), y: "100%", dy: "1.5em", "text-anchor": turn ? "middle" : "start" },
        String(turn || _("Turn")),
      ),
    ),
    ...curves,
  ];
}

/** Tapping a name picks its line out of the chart. @param {SeatReview} seat @param {number} index */
function legendEntry({ name }, index) {
  const pick = () => {
    const picked = entry.getAttribute("aria-pressed") === "true" ? null : index;
    findAll(".legend button").forEach((other, place) =>
      other.setAttribute("aria-pressed", String(place === picked)),
    );
    findAll(".plot g").forEach((line, place) =>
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

/** @param {SeatReview[]} seats */
export function showChart(seats) {
  find(".plot > svg").append(...drawing(seats));
  if (seats.length > 1) find(".legend").append(...seats.map(legendEntry));
  const rows = Array.from({ length: Math.max(...seats.map(({ curve }) => curve.length)) }, (_row, turn) => [
    turn,
    ...seats.map(({ curve }) => (turn < curve.length ? number(curve[turn]) : "")),
  ]);
  find("#chart .scroll").append(figures([_("Turn"), ...seats.map(({ name }) => name)], rows, null));
}
