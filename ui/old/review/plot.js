/** Lay out and draw a chart. Places are percentages, so that its text keeps its size. */

import { shape } from "../shared/dom.js";
import { number } from "../shared/i18n.js";

const LABEL_HEIGHT = 7;
const MOST_STEPS = 6;
const LEAST_SPAN = 10;

/** @param {number} span */
function roundStep(span) {
  for (let power = 1; ; power *= 10) {
    const step = [power, 2 * power, 5 * power].find((size) => span <= size * MOST_STEPS);
    if (step) return step;
  }
}

/** @param {number} first @param {number} last @param {number} step */
function marks(first, last, step) {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

/** Push sorted places on until none overlap, leaving room for the rest before the edge. @param {number[]} places */
function pushed(places) {
  let before = -Infinity;
  return places.map((place, rank) => {
    before = Math.max(place, before + LABEL_HEIGHT);
    return Math.min(before, 100 - LABEL_HEIGHT * (places.length - 1 - rank));
  });
}

/** Move labels apart: halfway between pushing them all down and pushing them all up. @param {number[]} heights */
function spread(heights) {
  const order = [...heights.keys()].sort((one, other) => heights[one] - heights[other]);
  const down = pushed(order.map((index) => heights[index]));
  const up = pushed(order.map((index) => 100 - heights[index]).reverse()).reverse();
  return heights.map((_, index) => (down[order.indexOf(index)] + 100 - up[order.indexOf(index)]) / 2);
}

/** One line a curve. A curve holds a value at the start, then one after each turn. @param {number[][]} curves */
export function plot(curves) {
  const lastTurn = Math.max(1, ...curves.map((curve) => curve.length - 1));
  const least = Math.min(...curves.flat());
  const most = Math.max(least + LEAST_SPAN, ...curves.flat());
  const step = roundStep(most - least);
  const [low, high] = [step * Math.floor(least / step), step * Math.ceil(most / step)];
  const x = (/** @type {number} */ turn) => (100 * turn) / lastTurn;
  const y = (/** @type {number} */ total) => (100 * (high - total)) / (high - low);
  const paths = curves.map((curve) => curve.map((total, turn) => [x(turn), y(total)]));
  const labels = spread(paths.map((path) => path[path.length - 1][1]));
  return {
    turns: marks(0, lastTurn, roundStep(lastTurn)).map((turn) => [turn, x(turn)]),
    levels: marks(low, high, step).map((total) => [total, y(total)]),
    lines: paths.map((points, index) => ({ points, labelY: labels[index] })),
  };
}

/** @param {number[][]} levels as `plot` gives them */
export function drawLevels(levels) {
  return levels.flatMap(([value, y]) => [
    shape("line", { class: "level", x2: "100%", y1: `${y}%`, y2: `${y}%` }),
    shape("text", { y: `${y}%`, dx: -6, dy: "0.35em", "text-anchor": "end" }, number(value)),
  ]);
}

/** @param {number} series from 1 @param {number[][]} points @param {boolean} dotted or only the last has a dot */
export function drawCurve(series, points, dotted) {
  const path = shape("polyline", { points: points.join(" ") });
  return shape(
    "g",
    { "data-series": series },
    shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path),
    ...points.slice(dotted ? 0 : -1).map(([x, y]) => shape("circle", { cx: `${x}%`, cy: `${y}%`, r: 3.5 })),
  );
}
