/** The home page: make a game and go to it. */

import { cautions } from "../phone/cautions.js";
import { startGame, theStore } from "../phone/games.js";
import { isKept } from "../phone/installing.js";
import { PATIENCE_MS, serverOrPhone } from "../phone/presence.js";
import { postOnce } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { _, botName } from "../shared/i18n.js";
import { enterGame, recall, remember } from "../shared/memory.js";
import { Refusal, reportIn, unreachable } from "../shared/refusals.js";
import { focusFirstName, showNames, typedNames } from "./names.js";
import { chosenKit, chosenOptions, rememberOptions, showOptions } from "./options.js";
import { showUnfinishedGames } from "./resume.js";

const notice = find("#refusal");
let making = false;

showNames(recall("names", []));
const optionsShown = showOptions();

/** @param {string | undefined} way the id of the button: `play`, `invite`, or a bot's level */
async function makeGame(way) {
  await optionsShown;
  const names = typedNames();
  remember("names", names);
  rememberOptions();
  const options = chosenOptions();
  // Friends who are invited take their own seats, under their own names.
  const players = names.length ? names.slice(0, way === "invite" ? 1 : undefined) : [_("Me")];
  const rival = way === "play" || way === "invite" || !way ? [] : [way];
  const wanted = { ...options, players, bots: [...new Set([...options.bots, ...rival])] };
  if (rival.length && options.dice === "real")
    throw new Refusal(
      "needs_app_dice",
      _("A bot cannot throw real dice. Choose the app's dice to play against one."),
    );
  const onServer = async () => {
    const body = { ...wanted, start: way !== "invite" };
    const { id, token } = await postOnce("/api/games", body, null, isKept() ? PATIENCE_MS : undefined);
    return enterGame(id, token);
  };
  const onPhone = async () => {
    const [kit, { rules, players, bots, ...settings }] = [chosenKit(), wanted];
    if (!kit || way === "invite") throw unreachable();
    return startGame(kit, {
      players,
      bots: bots.map((level) => ({ level, name: botName(level) })),
      settings,
    });
  };
  location.assign(await serverOrPhone(onServer, onPhone));
}

find("#new-game").addEventListener("submit", (event) => {
  event.preventDefault();
  const way = event.submitter?.id;
  if (making) return;
  if (way === "invite" && !typedNames().length) {
    notice.textContent = _("Type your name first, so that the others know you.");
    return focusFirstName();
  }
  making = true;
  reportIn(notice, () =>
    makeGame(way).catch((error) => {
      making = false;
      throw error;
    }),
  );
});

theStore()
  .then(cautions)
  .then((notices) => find("#cautions").append(...notices));

// After the Back button, the game that she left is at the top, and must be in view.
history.scrollRestoration = "manual";
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) scrollTo(0, 0);
  making = false;
  showUnfinishedGames();
});
