/** The lobby's invitation. */

import { element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { lanAdvice, linkToShare } from "./sharing.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Table } from "./table.js" */

/** @param {ServerLink} server */
async function showInvitation(server) {
  const { link, qr, code } = await server.invitation();
  const place = find("#invitation > div");
  const site = new URL(link ?? location.href).host;
  const byCode = element(
    "p",
    {},
    _("Or open {site} and type the code", { site }),
    element("b", { id: "code" }, code ?? ""),
  );
  place.replaceChildren(...(link ? [...linkToShare(link, qr), byCode] : [lanAdvice(), byCode]));
}

/** @param {Table} table @param {ServerLink} server */
export function mountInvitation(table, server) {
  let invited = false;
  // A server that was restarted with --lan has a new invitation.
  table.on("link", (up) => (invited &&= up));
  table.on("change", () => {
    if (table.state.status !== "lobby") return;
    if (!invited) showInvitation(server).catch(showRefusal);
    invited = true;
  });
}
