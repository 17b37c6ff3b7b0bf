/** The two buttons of the day's challenges. */

import { phonesGames } from "../phone/games.js";
import { find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { remember } from "../shared/memory.js";
import { showRefusal } from "../shared/toast.js";
import { daily, mainTry, streak, today, triesAt } from "./days.js";
import { notesOn } from "./notes.js";
import { points } from "./words.js";

/** @import { Summary } from "../../engine/store.js" */
/** @import { Challenge } from "./days.js" */

const buttons = [find("#daily"), find("#daily-short")];
const invitations = [_("Same dice for all"), _("Only 12 turns")];

/** Nothing if she has yet to try it. @param {Summary[]} games @param {Challenge} challenge */
function progress(games, challenge) {
  const [hers, { tried, queen }] = [mainTry(triesAt(games, challenge)), notesOn(challenge)];
  if (!hers) return tried && _("not a first try");
  const [{ total, turns }] = hers.seats;
  if (hers.status === "playing") return _("Turn {n}", { n: turns + 1 });
  if (hers.status === "abandoned") return _("Abandoned");
  return queen === undefined ? points(total) : `✓\u00a0${number(total)} · ♛\u00a0${number(queen)}`;
}

async function show() {
  // A store that cannot be read says so when she taps.
  const games = await phonesGames().catch(() => []);
  buttons.forEach((button, short) => {
    setText(find("small", button), progress(games, daily(today(), Boolean(short))) || invitations[short]);
  });
  const [days, flame] = [streak(games, today()), find("#streak")];
  setText(find("b", flame), days);
  setAttributes(flame, { hidden: !days });
}

buttons.forEach((button, short) =>
  button.addEventListener("click", async () => {
    /** @type {HTMLInputElement[]} */
    const fields = findAll("#names input");
    const names = fields.map(({ value }) => value.trim()).filter(Boolean);
    if (names.length) remember("names", names);
    const { placeIn } = await import("./start.js");
    // The date is read now, since the page may have been open since yesterday.
    await placeIn(daily(today(), Boolean(short)), names[0]).then((to) => location.assign(to), showRefusal);
  }),
);
document.addEventListener("visibilitychange", () => document.hidden || show());
show();
