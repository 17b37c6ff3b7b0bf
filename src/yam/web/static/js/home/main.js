/** The home page: make a game and go to it. */

import { Refusal, postOnce } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { enterGame, recall, remember } from "../shared/memory.js";
import { focusFirstName, showNames, typedNames } from "./names.js";
import { chosenOptions, rememberOptions, showOptions } from "./options.js";
import { showUnfinishedGames } from "./resume.js";

const notice = find("#refusal");
let making = false;

showNames(recall("names", []));
const optionsShown = showOptions();

/** @param {string | undefined} way the id of the button: `play`, `invite` or `queen` */
async function makeGame(way) {
  await optionsShown;
  const names = typedNames();
  remember("names", names);
  rememberOptions();
  const players = names.length ? names : [_("Me")];
  const duel = way === "queen" && { players: players.slice(0, 1), bots: ["queen"], dice: "app" };
  const { id, token } = await postOnce("/api/games", {
    ...chosenOptions(),
    players,
    start: way !== "invite",
    ...duel,
  });
  location.assign(enterGame(id, token));
}

find("#new-game").addEventListener("submit", async (event) => {
  event.preventDefault();
  const way = event.submitter?.id;
  if (making) return;
  if (way === "invite" && !typedNames().length) {
    notice.textContent = _("Type your name first, so that the others know you.");
    return focusFirstName();
  }
  making = true;
  notice.textContent = "";
  try {
    await makeGame(way);
  } catch (error) {
    making = false;
    if (!(error instanceof Refusal)) throw error;
    notice.textContent = error.message;
    notice.scrollIntoView({ block: "nearest" });
  }
});

// This also fires when the Back button restores the page as it was left.
addEventListener("pageshow", () => {
  making = false;
  showUnfinishedGames();
});
