/** Lay out a chart. Places are percentages, so that its text keeps its size. */

const LABEL_HEIGHT = 7;
const MOST_STEPS = 6;
const LEAST_SPAN = 10;

function roundStep(span: number) {
  for (let power = 1; ; power *= 10) {
    const step = [power, 2 * power, 5 * power].find((size) => span <= size * MOST_STEPS);
    if (step) return step;
  }
}

function steps(first: number, last: number, step: number) {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

/** Push sorted places on until none overlap, leaving room for the rest before the edge. */
function pushed(places: number[]) {
  let before = -Infinity;
  return places.map((place, rank) => {
    before = Math.max(place, before + LABEL_HEIGHT);
    return Math.min(before, 100 - LABEL_HEIGHT * (places.length - 1 - rank));
  });
}

/** Move labels apart: halfway between pushing them all down and pushing them all up. */
export function spread(heights: number[]) {
  const order = [...heights.keys()].sort((one, other) => heights[one] - heights[other]);
  const down = pushed(order.map((index) => heights[index]));
  const up = pushed(order.map((index) => 100 - heights[index]).reverse()).reverse();
  return heights.map((_, index) => (down[order.indexOf(index)] + 100 - up[order.indexOf(index)]) / 2);
}

/** The axes for these curves, with room for the `marked` values too. */
export function plot(curves: number[][], marked: number[] = []) {
  const values = [...curves.flat(), ...marked];
  const lastIndex = Math.max(1, ...curves.map((curve) => curve.length - 1));
  const least = Math.min(...values);
  const most = Math.max(least + LEAST_SPAN, ...values);
  const step = roundStep(most - least);
  const [low, high] = [step * Math.floor(least / step), step * Math.ceil(most / step)];
  return {
    x: (index: number) => (100 * index) / lastIndex,
    y: (value: number) => (100 * (high - value)) / (high - low),
    roundIndexes: steps(0, lastIndex, roundStep(lastIndex)),
    roundValues: steps(low, high, step),
  };
}
