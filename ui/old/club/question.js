/** What a device is told, and asked, when it may have had another club on this server. */

import { request } from "../shared/api.js";
import { button, element, onSubmit } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { recall } from "../shared/memory.js";
import { attempt } from "./actions.js";
import { notALink, pastedAddress } from "./pasted.js";

/** @typedef {{member: boolean, shut_out: boolean, unsure: boolean, private?: boolean}} Standing */

export const shutOutNews = () =>
  _("This device was shut out of its club. To come back, ask a member for the secret link.");

/** @param {Standing} standing @param {() => void} [onSettled] */
export function clubQuestion({ member, shut_out, private: closed }, onSettled) {
  const label = _("Paste the link here");
  const field = element("input", {
    required: true,
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  const form = element(
    "form",
    { class: "with-button" },
    field,
    element("button", { class: "button" }, _("Join")),
  );
  const startAfresh = async () => {
    await request("/club/new", { body: {} });
    if (recall("unsent", false)) await (await import("../phone/sending.js")).sendGames();
    card.remove();
    onSettled?.();
  };
  const card = element(
    "section",
    { id: "club-question", class: "card" },
    element("h3", {}, closed ? _("This server is private") : _("Do you have a club already?")),
    !!closed &&
      element(
        "p",
        {},
        _("You can play on this screen, or wherever you are invited. To invite others, join a club."),
      ),
    shut_out && element("p", { class: "notice" }, shutOutNews()),
    !member &&
      recall("unsent", false) &&
      element("p", {}, _("This phone's games will join the club once you have answered.")),
    element(
      "p",
      {},
      member
        ? _(
            "This device has started a new club. If you had one, paste its secret link, or play at a member's table: your games will follow.",
          )
        : _("Paste the club's secret link, which each member has under Club, then Share."),
    ),
    form,
    element("p", { class: "notice error", role: "alert" }),
    !closed &&
      button(
        { id: "new-club" },
        () => attempt(card, startAfresh),
        member ? _("No, keep this new club") : _("No, start a new club"),
      ),
  );
  onSubmit(form, () =>
    attempt(card, async () => {
      const address = pastedAddress(field.value);
      if (!address) throw notALink();
      location.assign(address);
    }),
  );
  return card;
}
