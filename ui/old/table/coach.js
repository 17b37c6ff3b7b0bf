/** What the coach does at the table. Its larger parts are fetched only by those who need them. */

import { noteGame } from "../coach/deck.js";
import { find, setAttributes } from "../shared/dom.js";
import { knownGames, recall, remember } from "../shared/memory.js";
import { turnsPlayed } from "./state.js";

/** @import { Tutor } from "../coach/tutor.js" */
/** @import { Table } from "./table.js" */

/** Someone who has sat at another table, or who comes to this one in mid-game, has already played. @param {Table} table */
function isFirstGame({ link, mine }) {
  const isNew = knownGames().every(([id]) => id === link.id) && !mine.some(turnsPlayed);
  if (!recall("first_game", null) && isNew) remember("first_game", { id: link.id, told: [] });
  return recall("first_game", { id: "" }).id === link.id;
}

/** @param {Table} table */
function mountTutor(table) {
  /** @type {HTMLInputElement} */
  const wish = find("#tutor input");
  /** @type {Promise<Tutor> | undefined} */
  let loading;
  const tutor = () => (loading ??= import("../coach/tutor.js").then(({ Tutor }) => new Tutor(table)));
  /** A tutor that cannot be fetched stops nothing. @type {NonNullable<Table["tutor"]>} */
  const consult = (...move) =>
    tutor().then(
      (it) => it.allows(...move),
      () => true,
    );
  wish.checked = recall("tutor", false);
  wish.addEventListener("change", () => {
    remember("tutor", wish.checked);
    table.changed();
  });

  table.on("change", () => {
    const people = table.state.seats.filter((seat) => !seat.bot);
    const offered = people.length === 1 && table.may("hint", people[0]);
    const seat = table.onTurn;
    setAttributes(find("#tutor"), { hidden: !offered });
    table.tutor = offered && wish.checked ? consult : null;
    if (table.tutor && seat?.throws)
      tutor().then(
        (it) => it.advice(seat),
        () => {},
      );
  });
}

/** @param {Table} table */
export function mountCoach(table) {
  let seated = false;
  mountTutor(table);
  table.on("change", () => {
    const { link, state } = table;
    const mine = table.mine.filter((seat) => !seat.bot);
    if (!mine.length) return;
    if (state.status === "finished" && !table.realDice)
      noteGame({ id: link.id, local: !link.server, seats: mine.map((seat) => table.numberOf(seat)) });
    if (seated || state.status !== "playing") return;
    seated = true;
    if (isFirstGame(table))
      import("../coach/first-game.js").then(
        ({ teach }) => teach(table),
        () => {},
      );
  });
}
