/** The order in which a column is filled. Its written boxes are one unbroken run that holds a start. */

/** @import { Box } from "./ruleset.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * The open box to write next on the way to `box`; `box` itself if nothing stands before it.
 * @param {Sheet} sheet @param {Box} box
 */
export function firstTowards(sheet, box) {
  const { starts } = sheet.rules.columns[box.column];
  if (!starts.length) return box;
  const away = (/** @type {Box} */ start) => Math.abs(start.index - box.index);
  let first =
    starts.find(({ name }) => sheet.has(name)) ?? starts.reduce((a, b) => (away(b) < away(a) ? b : a));
  while (first !== box && sheet.has(first.name))
    first = sheet.rules.boxes[first.index + Math.sign(box.index - first.index)];
  return first;
}

/**
 * The boxes that their column's order forbids to empty, each with a written box that rests on it.
 * @param {Sheet} sheet
 */
export function pinned(sheet) {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const { boxes, starts } of sheet.rules.columns) {
    const run = starts.length ? boxes.filter(({ name }) => sheet.has(name)) : [];
    run.forEach((box, place) => {
      const [above, below] = [run.slice(0, place).reverse(), run.slice(place + 1)];
      const cutOff = [above, below].find((side) => side.length && !starts.some((s) => side.includes(s)));
      if (cutOff || (above.length && below.length)) found.set(box.name, (cutOff ?? below)[0].name);
    });
  }
  return found;
}
