/** Typing a paper game's names and totals, or correcting them. */

import { today } from "../challenge/days.js";
import { postOnce } from "../shared/api.js";
import { find, findAll, onSubmit } from "../shared/dom.js";
import { attempt } from "./actions.js";

const form = find("#typed");
const lines = findAll(".line", form).map((line) => {
  const [name, total, ...boxes] = /** @type {HTMLInputElement[]} */ (findAll("input", line));
  return { line, name, total, boxes };
});

/** A line is blank or whole, and one at least is whole. */
function requireWholeLines() {
  const used = lines.filter(({ name, total }) => name.value.trim() || (total.value && !total.disabled));
  for (const line of lines)
    line.name.required = line.total.required = used.length ? used.includes(line) : line === lines[0];
}

Object.assign(find("[name=date]"), "edited" in form.dataset ? {} : { value: today(), max: today() });
requireWholeLines();
form.addEventListener("input", requireWholeLines);

find("#one-more").addEventListener("click", () => {
  const [next, ...others] = lines.filter(({ line }) => line.hidden);
  next.line.hidden = false;
  next.name.focus();
  find("#one-more").hidden = !others.length;
});

/** The total, or the boxes that make it. @param {typeof lines[0]} line */
function pointsOf({ total, boxes }) {
  const points = boxes.map((box) => [box.dataset.box, box.valueAsNumber || 0]);
  return boxes.length ? Object.fromEntries(points) : total.valueAsNumber;
}

onSubmit(form, async (fields) => {
  const players = lines
    .filter(({ name }) => name.required)
    .map((line) => ({ name: line.name.value, total: pointsOf(line) }));
  const game = {
    players,
    rules: fields.get("rules"),
    date: fields.get("date") || null,
    again: fields.has("again"),
  };
  const refusal = await attempt(form, async () => {
    const { id } = await postOnce(form.dataset.path ?? "", game);
    // A corrected game has a new address, so its form is no place to come back to.
    location["edited" in form.dataset ? "replace" : "assign"](`/club/games/${id}`);
  });
  if (refusal?.code === "game_already_there") find("#again").hidden = false;
});
