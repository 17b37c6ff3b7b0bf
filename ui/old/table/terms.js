/** The lobby's way to change the rules and the clock. */

import { element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { loadOffer } from "../shared/offer.js";
import { Refusal } from "../shared/refusals.js";
import { ask, segments } from "./dialogs.js";
import { QUEENS_S } from "./pace.js";

/** @import { ServerLink } from "./server-link.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {ServerLink} server */
export async function changeTerms(table, server) {
  const { builtIn, house } = await loadOffer();
  const { settings } = table.state;
  const others = [...builtIn, ...house].filter(
    ({ layout }) => layout.name !== table.state.rules || layout.fingerprint !== table.state.fingerprint,
  );
  const rules = element(
    "select",
    {},
    ...[table.kit, ...others].map((kit) => element("option", {}, kit.words.title)),
  );
  const clocks = [...new Set([0, 15, QUEENS_S, settings.clock_s ?? 0])];
  const clockLabel = (/** @type {number} */ n) => (n ? `${n === QUEENS_S ? "♛ " : ""}${n}\u00a0s` : _("Off"));
  /** @param {"auto_throw" | "hints"} name @param {string} label */
  const check = (name, label) =>
    element(
      "label",
      { class: "check" },
      element("input", { type: "checkbox", name, checked: settings[name] }),
      label,
    );
  const fields = [
    element("label", { class: "field" }, _("Rules"), rules),
    segments(
      "clock_s",
      _("Clock"),
      clocks.map((n) => [n, clockLabel(n)]),
      settings.clock_s ?? 0,
    ),
    segments(
      "on_timeout",
      _("When too slow"),
      [
        ["pass", _("The turn passes")],
        ["strike", _("A box is struck")],
      ],
      settings.on_timeout,
    ),
    segments(
      "order",
      _("Order of play"),
      [
        ["turns", _("In turn")],
        ["race", _("Race: all at once")],
      ],
      settings.order,
    ),
    element(
      "div",
      { hidden: table.realDice },
      check("auto_throw", _("Automatic first throw")),
      check("hints", _("Allow hints")),
    ),
  ];
  ask(_("Rules and clock"), _("Apply"), fields, async (answers) => {
    const [kit, clock_s, order] = [
      others[rules.selectedIndex - 1],
      Number(answers.get("clock_s")),
      answers.get("order"),
    ];
    if (clock_s && order === "race" && table.mine.length > 1 && !table.realDice)
      return new Refusal("one_screen", _("A race against the clock needs a phone for each player."));
    await server.configure({
      rules: kit && (builtIn.includes(kit) ? kit.layout.name : kit.data.rules),
      clock_s,
      order,
      on_timeout: answers.get("on_timeout"),
      auto_throw: answers.has("auto_throw"),
      hints: answers.has("hints"),
    });
  });
}
