/** The lobby's invitation. On the computer's own screen, it also lets phones in and helps them through. */

import { element, find, rebuild } from "../shared/dom.js";
import { door, lookAtDoor, watchDoor } from "../shared/door.js";
import { _ } from "../shared/i18n.js";
import { linkToShare, whyNoLink } from "./sharing.js";
import { thingsToTry } from "./troubles.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Table } from "./table.js" */

const LOOK_EVERY_MS = 3000;
const HELP_AFTER_MS = 40_000;

/** @param {ServerLink} server */
async function showInvitation(server) {
  const { link, qr, code } = await server.invitation();
  const byCode = () =>
    element(
      "p",
      {},
      _("Or open {site} and type the code", { site: new URL(link ?? location.href).host }),
      element("b", { id: "code" }, code ?? ""),
    );
  find("#invitation h2").textContent = link ? _("Scan to join") : _("Invite other phones");
  // On the computer's own screen, the address would be one that no phone can open.
  rebuild(find("#invitation > div"), [link, code, door?.open], () =>
    link ? [...linkToShare(link, qr), byCode()] : [whyNoLink(), door ? "" : byCode()],
  );
}

/** It unfolds by itself when no phone has got through for a while. */
function mountHelp() {
  const steps = element("ol", { class: "stack" });
  const summary = element("summary", {}, _("A phone cannot get in?"));
  const help = element("details", { id: "troubles", hidden: true }, summary, steps);
  find("#invitation").append(help);
  let giveUpAt = 0;
  watchDoor((seen) => {
    help.hidden = !seen.open;
    rebuild(steps, seen.addresses, () => thingsToTry(seen));
    if (!seen.open) giveUpAt = 0;
    else giveUpAt ||= performance.now() + HELP_AFTER_MS;
    if (seen.open && (seen.reached || performance.now() > giveUpAt)) {
      help.open ||= !seen.reached && giveUpAt < Infinity;
      giveUpAt = Infinity;
    }
  });
}

/** @param {Table} table @param {ServerLink} server */
export function mountInvitation(table, server) {
  let inLobby = false;
  let shownFor = "";
  function refresh() {
    const facts = JSON.stringify([door?.open, door?.addresses[0]]);
    if (!inLobby || facts === shownFor) return;
    shownFor = facts;
    showInvitation(server);
  }

  // A server that was restarted may have another address.
  table.on("link", (up) => up || (shownFor = ""));
  table.on("change", () => {
    inLobby = table.state.status === "lobby";
    refresh();
  });
  watchDoor(refresh);
  mountHelp();
  setInterval(() => inLobby && door && !document.hidden && lookAtDoor(), LOOK_EVERY_MS);
}
