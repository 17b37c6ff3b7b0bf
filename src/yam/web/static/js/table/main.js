/** The table's page. Each part listens to the `Table` and looks after its own corner of the screen. */

import { find, setAttributes } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { keepsGames, recallGame, rememberGame } from "../shared/memory.js";
import { mountBar } from "./bar.js";
import { mountBoxes } from "./boxes.js";
import { mountCharms } from "./charms.js";
import { mountClock } from "./clock.js";
import { mountDialogs } from "./dialogs.js";
import { mountDice } from "./dice.js";
import { mountCelebrations } from "./effects.js";
import { unlockSound } from "./feedback.js";
import { mountHint } from "./hint.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLobby } from "./lobby.js";
import { mountMenu } from "./menu.js";
import { mountNews } from "./news.js";
import { mountResults } from "./results.js";
import { mountSheets } from "./sheets.js";
import { isOver } from "./state.js";
import { Table } from "./table.js";
import { mountTray } from "./tray.js";
import { stayAwake } from "./wake.js";
import { mountWitness } from "./witness.js";

const root = find("#game");
const { id = "", watch = "", dice } = root.dataset;
const title = document.title;

/** This device's token. One that came in a handover link is stored, and wiped from the address. */
function takeToken() {
  const handed = new URLSearchParams(location.hash.slice(1)).get("token");
  if (handed) rememberGame(id, { token: handed });
  if (handed && keepsGames()) history.replaceState(null, "", location.pathname);
  return recallGame(id).token ?? null;
}

const table = new Table(id, watch, id ? takeToken() : null);

table.on("change", () => {
  const { status, seats } = table.state;
  setAttributes(root, { "data-status": status, "data-over": isOver(table.state) });
  const wanted = table.onTurn && table.mine.length < seats.length ? `${_("Your turn")} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
});
table.on("link", (up) => {
  setAttributes(find("#offline"), { hidden: up });
  setAttributes(root, { "data-offline": !up });
});

const parts = [mountBar, mountSheets, mountBoxes, mountTray, mountClock, mountNews, mountLobby, mountResults];
const extras = [mountMenu, mountHint, mountCharms, mountCelebrations, mountKeyboard, stayAwake];
for (const mount of [...parts, ...extras]) mount(table);
if (dice === "app") mountDice(table);
if (id) mountWitness(table);
mountDialogs();
unlockSound();

// A handover link opened in the tab that already shows this game changes only the fragment.
addEventListener("hashchange", () => location.reload());
table.link.open();
