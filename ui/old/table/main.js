/** The table's page. Each part listens to the `Table` and looks after its own corner of the screen. */

import { find, setAttributes } from "../shared/dom.js";
import { addressedGame } from "../shared/places.js";
import { worded } from "../shared/refusals.js";
import { mountAgreed } from "./agreed.js";
import { mountBar } from "./bar.js";
import { mountBoxes } from "./boxes.js";
import { mountChances } from "./chances.js";
import { mountCharms } from "./charms.js";
import { mountClock } from "./clock.js";
import { mountCoach } from "./coach.js";
import { mountDialogs } from "./dialogs.js";
import { mountDice } from "./dice.js";
import { mountEditedRules } from "./edited-rules.js";
import { mountCelebrations } from "./effects.js";
import { unlockSound } from "./feedback.js";
import { mountHint } from "./hint.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLobby } from "./lobby.js";
import { mountMenu } from "./menu.js";
import { mountNews } from "./news.js";
import { mountNotice } from "./notice.js";
import { mountResults } from "./results.js";
import { ServerLink } from "./server-link.js";
import { mountSheets } from "./sheets.js";
import { isOver } from "./state.js";
import { Table } from "./table.js";
import { mountTray } from "./tray.js";
import { stayAwake } from "./wake.js";
import { mountWitness } from "./witness.js";

const parts = [
  mountAgreed,
  mountBar,
  mountSheets,
  mountBoxes,
  mountTray,
  mountClock,
  mountNews,
  mountLobby,
  mountResults,
  mountMenu,
  mountNotice,
  mountHint,
  mountChances,
  mountCoach,
  mountCharms,
  mountCelebrations,
  mountKeyboard,
  stayAwake,
  mountDice,
  mountWitness,
  mountEditedRules,
];
const root = find("#game");

/** There is no game to show, so the page says why and leads home. @param {string} reason */
function strand(reason) {
  setAttributes(root, { "data-status": "gone", "data-over": false });
  find("#stranded p").textContent = reason;
}

/** @param {Table} table */
function open(table) {
  table.on("change", () =>
    setAttributes(root, { "data-status": table.state.status, "data-over": isOver(table.state) }),
  );
  table.on("link", (up) => {
    setAttributes(find("#offline"), { hidden: up });
    setAttributes(root, { "data-offline": !up });
  });
  table.on("gone", strand);
  for (const mount of parts) mount(table);
  mountDialogs();
  unlockSound();
  table.open();
}

const { id, local, watching } = addressedGame();
try {
  open(
    new Table(local ? await (await import("./phone-link.js")).phoneLink(id) : new ServerLink(id, watching)),
  );
} catch (error) {
  strand(worded(error).message);
}
