/** The end of a challenge: her place among the queen and her friends, their sheets, and a message to send. */

import { RuleSet } from "../../engine/rules/ruleset.js";
import { fragmentOf, replayLink } from "../../engine/table/links.js";
import { readRecord } from "../../engine/table/record.js";
import { phonesGames } from "../phone/games.js";
import { pointsLost } from "../phone/points-lost.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { _, botName } from "../shared/i18n.js";
import { rememberOwnName } from "../shared/memory.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { showRefusal } from "../shared/toast.js";
import { askName, closeDialogs } from "../table/dialogs.js";
import { rankLine } from "../table/results.js";
import { dayOf, streak, today } from "./days.js";
import { drawDuel } from "./duel.js";
import { sendMessage, showMessage } from "./message.js";
import { note, noteFriend, notesOn } from "./notes.js";
import { queensGame } from "./queen.js";
import { tryAt } from "./start.js";
import { streakWords, titleOf } from "./words.js";

/** @import { Game } from "../../engine/table/game.js" */
/** @import { Kit } from "../shared/kit.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Entrant } from "./duel.js" */

/** @param {Game} game @returns {Entrant} */
function entrant({ table: { seats, retry } }) {
  return { name: seats[0].name, sheet: seats[0].position.sheet, retry };
}

/** @param {Entrant[]} entrants */
function showRanking(entrants) {
  const lines = [...entrants]
    .sort((one, other) => other.sheet.total - one.sheet.total)
    .map(({ name, sheet: { total }, retry }) => {
      const ahead = entrants.filter((other) => !other.retry && other.sheet.total > total);
      return rankLine(retry ? null : ahead.length + 1, name, retry ? _("not a first try") : "", total);
    });
  find("#ranking").replaceChildren(...lines);
}

/** @param {Kit} kit @param {Entrant} her @param {Entrant[]} rivals */
function showDuel(kit, her, rivals) {
  /** @type {HTMLSelectElement} */
  const picker = find("#duel select");
  const chosen = Math.max(0, picker.selectedIndex);
  picker.replaceChildren(
    ...rivals.map(({ name }, at) => element("option", { selected: at === chosen }, name)),
  );
  picker.onchange = () => showDuel(kit, her, rivals);
  find("#duel").hidden = !rivals.length;
  find("#duel label").hidden = rivals.length < 2;
  find("#duel > div").replaceChildren(rivals.length ? drawDuel(kit, her, rivals[chosen]) : "");
}

/** "Me" would tell her friends nothing. @param {Table} table @param {() => Promise<void>} refresh */
function askHerName(table, refresh) {
  askName(_("Your first name"), _("Apply"), "", async (name) => {
    const refusal = await table.link.command({ do: "rename", seat: 0, name });
    if (refusal) return refusal;
    rememberOwnName(name);
    await refresh();
    closeDialogs();
    sendMessage();
  });
}

/** Call it once, when the game is over. @param {Table} table */
export async function showEnding(table) {
  const { kit, link } = table;
  const challenge = { seed: table.state.seed ?? "", rules: kit.layout.name };
  const [title, finished] = [titleOf(challenge), table.state.status === "finished"];
  find("#retry").addEventListener("click", () =>
    tryAt(challenge, table.state.seats[0].name).then((address) => location.assign(address), showRefusal),
  );
  find("#more-challenges").hidden = false;
  const [day, board] = [dayOf(challenge), document.querySelector("#day-board")];
  if (board) setAttributes(board, { hidden: !day, href: `/club/challenges?day=${day}` });
  if (!finished) return showRanking([]);
  const carried = new URLSearchParams(location.hash.slice(1)).get("friend");
  if (carried) noteFriend(challenge, carried);

  /** @type {{queen?: Entrant, lost?: number}} */
  const solved = {};
  /** @param {string} fragment */
  function friend(fragment) {
    try {
      return [entrant(replayLink(fragment, [kit.data]))];
    } catch (error) {
      ignoreRefusal(error);
      return [];
    }
  }

  async function refresh() {
    const game = readRecord(JSON.parse(await link.record()), new RuleSet(kit.data));
    const games = await phonesGames();
    const [her, fragment] = [entrant(game), fragmentOf(game)];
    const friends = notesOn(challenge).friends.filter((other) => other !== fragment);
    const rivals = [...friends.flatMap(friend), ...(solved.queen ? [solved.queen] : [])];
    const days = day && !her.retry ? streak(games, today()) : 0;
    showRanking([her, ...rivals]);
    showDuel(kit, her, rivals);
    showMessage(kit, { title, her, days, fragment, ...solved });
    setText(find("#days"), days ? streakWords(days) : "");
    find("#sending").hidden = find("#message-card").hidden = false;
  }

  find("#send").addEventListener("click", () =>
    table.state.seats[0].name === _("Me") ? askHerName(table, refresh) : sendMessage(),
  );
  setText(find("#results h2"), title);
  await refresh();
  // A friend's link may be opened in another tab, and her name corrected from the menu.
  addEventListener("storage", ({ key }) => key === "yam.challenges" && refresh().catch(showRefusal));
  table.on("event", ({ type }) => type === "rename" && refresh().catch(showRefusal));
  try {
    solved.queen = entrant(await queensGame(kit.data, challenge.seed, botName("queen")));
  } finally {
    find("#queen-playing").hidden = true;
  }
  note(challenge, { queen: solved.queen.sheet.total });
  await refresh();
  solved.lost = await pointsLost(link.id);
  await refresh();
}
