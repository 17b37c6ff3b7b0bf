/** Typing a paper game's names and totals. */

import { postOnce } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { attempt, onSubmit } from "./actions.js";

const form = find("#typed");
const lines = findAll(".line", form).map((line) => {
  const [name, total] = /** @type {HTMLInputElement[]} */ (findAll("input", line));
  return { line, name, total };
});

/** A line is blank or whole, and one at least is whole. */
function requireWholeLines() {
  const used = lines.filter(({ name, total }) => name.value.trim() || total.value);
  for (const line of lines) line.name.required = line.total.required = used.length ? used.includes(line) : line === lines[0];
}

const now = new Date();
const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
Object.assign(find("[name=date]"), { value: today, max: today });
requireWholeLines();
form.addEventListener("input", requireWholeLines);

find("#one-more").addEventListener("click", () => {
  const [next, ...others] = lines.filter(({ line }) => line.hidden);
  next.line.hidden = false;
  next.name.focus();
  find("#one-more").hidden = !others.length;
});

onSubmit(form, async (fields) => {
  const players = lines.filter(({ name }) => name.required).map(({ name, total }) => ({ name: name.value, total: total.valueAsNumber }));
  const game = { players, rules: fields.get("rules"), date: fields.get("date") || null, again: fields.has("again") };
  const refusal = await attempt(form, async () => {
    const { id } = await postOnce("/club/games", game);
    location.assign(`/club/games/${id}`);
  });
  if (refusal?.code === "game_already_there") find("#again").hidden = false;
});
