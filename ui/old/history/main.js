/** This phone's games: the players' figures, the list, and the backup. */

import { cautions } from "../phone/cautions.js";
import { theStore } from "../phone/games.js";
import { noteUnderWay } from "../phone/under-way.js";
import { answerTo, button, element, find, icon } from "../shared/dom.js";
import { figures } from "../shared/figures.js";
import { gameLine } from "../shared/game-line.js";
import { _, language, ngettext, number } from "../shared/i18n.js";
import { pageAddress } from "../shared/places.js";
import { worded } from "../shared/refusals.js";
import { openBackup, saveBackup } from "./backup.js";
import { showPlayer } from "./player.js";
import { byRules, groupOf, standings } from "./standings.js";

/** @import { Summary } from "../../engine/store.js" */

const PAGE_GAMES = 30;
const store = await theStore().catch((error) => {
  tell(worded(error).message, "error");
  throw error;
});
/** @type {HTMLSelectElement} */
const ruleSets = find("#figures select");
/** @type {HTMLInputElement} */
const fileField = find("#load input");
let mostShown = PAGE_GAMES;
let busy = false;

/** @param {string} text @param {string} [tone] */
function tell(text, tone = "") {
  find("#outcome").textContent = text;
  find("#outcome").className = `notice ${tone}`;
}

/** One thing at a time, then the page as the store now has it. @param {() => Promise<unknown>} work */
async function perform(work) {
  if (busy) return;
  busy = true;
  tell("");
  try {
    await work();
  } catch (error) {
    tell(worded(error).message, "error");
  } finally {
    busy = false;
  }
  await show();
}

/** @param {Summary} game */
function line(game) {
  const confirm = async () => {
    const names = game.seats.map(({ name }) => name).join(", ");
    find("#question").textContent = _("Delete the game of {names} from this phone?", { names });
    if (!(await answerTo(find("#deleting")))) return;
    noteUnderWay(game.id, false);
    perform(() => store.delete(game.id));
  };
  const href = pageAddress("table", { game: game.id });
  const remover = button(
    { class: "button quiet", "aria-label": _("Delete the game") },
    confirm,
    icon("trash"),
  );
  const remark = game.retry ? _("not a first try") : game.hinted && _("with hints");
  return gameLine({ ...game, href, at: game.updated_at, remark }, remover);
}

/** @param {Summary[]} games of one rule set */
async function option(games) {
  const { words } = await store.kit(games[0].kit);
  const count = games[0].seed
    ? ngettext("{n} challenge", "{n} challenges", games.length)
    : ngettext("{n} game", "{n} games", games.length);
  const value = groupOf(games[0]);
  return element(
    "option",
    { value, selected: value === ruleSets.value },
    `${words[language].title} · ${count}`,
  );
}

async function show() {
  const games = await store.summaries();
  const groups = byRules(games);
  ruleSets.replaceChildren(...(await Promise.all(groups.map(option))));
  const group = groups[ruleSets.selectedIndex] ?? [];
  const players = standings(group);
  showPlayer(
    group,
    players.flatMap(({ name, bot }) => (bot ? [] : [name])),
  );
  const rows = players.map(({ name, games, wins, mean, best }) => [
    name,
    ...[games, wins, Math.round(mean), best].map((figure) => number(figure)),
  ]);
  find("#standings").replaceChildren(
    figures([_("Name"), _("Games"), _("Wins"), _("Mean"), _("Best score")], rows),
  );
  find("#figures").hidden = !groups.length;
  find("#games").replaceChildren(...games.slice(0, mostShown).map(line));
  find("#more").hidden = games.length <= mostShown;
  find("#save").hidden = !games.length;
  find("#none").hidden = games.length > 0;
}

ruleSets.addEventListener("change", show);
find("#more").addEventListener("click", () => {
  mostShown += PAGE_GAMES;
  show();
});
find("#save").addEventListener("click", () => perform(() => saveBackup(store)));
fileField.addEventListener("change", () =>
  perform(async () => {
    const [file] = fileField.files ?? [];
    fileField.value = ""; // So that the same file can be chosen again.
    if (!file) return;
    tell(_("Checking every throw…"));
    const { text, whole } = await openBackup(store, file);
    tell(text, whole ? "success" : "error");
    navigator.storage?.persist?.();
  }),
);
addEventListener("pageshow", (event) => event.persisted && show());
find("#cautions").append(...(await cautions(store)));
show();
