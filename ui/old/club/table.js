/** The club at the table: joining it by playing, keeping guests out of it, and uniting two clubs at the end. */

import { request } from "../shared/api.js";
import { button, element, find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { recall, recallGame, remember } from "../shared/memory.js";
import { ignoreRefusal } from "../shared/refusals.js";
import { showRefusal, toast } from "../shared/toast.js";
import { isOver } from "../table/state.js";
import { attempt } from "./actions.js";
import { clubQuestion, shutOutNews } from "./question.js";
import { described } from "./union.js";

/** @typedef {(action: string, body: object) => Promise<any>} Send */

/** @param {Send} send @param {boolean} guests */
function guestsSwitch(send, guests) {
  const box = element("input", { id: "guests", type: "checkbox", checked: guests });
  box.addEventListener("change", () =>
    send("/guests", { guests: box.checked }).catch((error) => {
      box.checked = !box.checked;
      showRefusal(error);
    }),
  );
  return element("label", { class: "check" }, box, _("Guests' table: the other phones do not join my club"));
}

/** @param {Send} send @param {import("./union.js").Union} union */
function unionOffer(send, { offered, own, obstacle }) {
  const unite = async () => {
    await send("/unite", {});
    card.replaceChildren(
      element("p", { class: "notice success", role: "status" }, _("The two clubs are now one.")),
    );
  };
  const decline = () => {
    remember(`apart.${offered.id}`, true);
    card.remove();
  };
  const card = element(
    "section",
    { id: "union", class: "card" },
    element("h3", {}, _("Two clubs at this table")),
    element("p", {}, _("This game goes to:"), " ", ...described(offered)),
    element("p", {}, _("Yours:"), " ", ...described(own)),
    element(
      "small",
      {},
      obstacle ??
        _(
          "United, they have one history and one ranking, which all their devices see. This cannot be undone.",
        ),
    ),
    element("p", { class: "notice error", role: "alert" }),
    !obstacle &&
      button({ id: "unite", class: "button primary" }, () => attempt(card, unite), _("Unite the two clubs")),
    button({}, decline, _("Keep them apart")),
  );
  return card;
}

/** @param {import("../table/table.js").Table} table */
export function mountClub(table) {
  const { id, server } = table.link;
  if (!server || !id) return;
  /** @type {Send} */
  const send = (action, body) =>
    request(`/club/tables/${id}${action}`, { body, token: recallGame(id).token });
  /** @type {HTMLElement | undefined} */
  let shown;
  let [toldOf, shownFor, warned, visits] = ["", "", false, Promise.resolve()];
  /** A visit that her tap overtook would wipe out its outcome. @type {Send} */
  const act = (action, body) => visits.then(() => send(action, body));

  async function sitDown() {
    const answer = await send("", {});
    const { union } = answer;
    if (answer.joined) toast(_("This device is now in the club of this table."));
    if (answer.barred && !warned) toast(shutOutNews(), "error");
    warned = answer.barred;
    // A button must not vanish under her finger.
    const facts = JSON.stringify([table.state.status, { ...answer, union: union && [union.obstacle] }]);
    if (facts === shownFor) return;
    shownFor = facts;
    shown?.remove();
    if (table.state.status === "lobby" && answer.may_mark) {
      find("#agreed").append((shown = guestsSwitch(act, answer.guests)));
    } else if (union && !recall(`apart.${union.offered.id}`, false)) {
      find("#results > .card").after((shown = unionOffer(act, union)));
    } else if (isOver(table.state) && answer.unsure && (answer.member || answer.shut_out)) {
      find("#results > .card").after((shown = clubQuestion(answer)));
    }
  }

  table.on("change", () => {
    const place = JSON.stringify([
      table.state.status,
      table.may("start"),
      table.mine.map((seat) => seat.player),
    ]);
    if (place === toldOf || !table.mine.length) return;
    toldOf = place;
    // One at a time, since an answer may bring the cookie that the next must show.
    visits = visits.then(sitDown).catch(ignoreRefusal);
  });
  table.on("link", () => (toldOf = ""));
}
