/** A link for another screen, with its QR code. */

import { shareOrCopy } from "../shared/copying.js";
import { button, element } from "../shared/dom.js";
import { door, setDoor } from "../shared/door.js";
import { _ } from "../shared/i18n.js";

/** What stands in place of a QR code while phones cannot reach this computer. */
export function whyNoLink() {
  const notice = (/** @type {string} */ text) => element("p", { class: "notice" }, text);
  if (door?.open) return notice(_("This computer is not connected to any Wi-Fi, so phones cannot join yet."));
  if (!door || door.fixed) return notice(_("For now, Yam is open to this computer only."));
  const letIn = async () => {
    if (await setDoor(true))
      offer.replaceChildren(_("Phones can now come in."), " ", _("Ask again for the QR code."));
  };
  /** @type {HTMLElement} */
  const offer = element(
    "div",
    { class: "stack" },
    element("p", {}, _("For now, Yam is open to this computer only.")),
    button({ class: "button primary large let-in" }, letIn, _("Let phones in")),
    element(
      "small",
      {},
      _(
        "Anyone on your Wi-Fi will be able to open Yam. If the computer asks whether to allow Python, say yes.",
      ),
    ),
  );
  return offer;
}

/** @param {string} link @param {string | null} qr */
export function linkToShare(link, qr) {
  const field = element("input", { readonly: true, value: link, "aria-label": _("Link") });
  const share = async () => {
    if (await shareOrCopy({ url: link }, field)) trigger.textContent = _("Copied");
  };
  const trigger = button({}, share, "share" in navigator ? _("Share") : _("Copy"));
  return [
    qr ? element("img", { class: "qr", src: qr, alt: _("QR code of the link") }) : whyNoLink(),
    element("div", { class: "with-button" }, field, trigger),
  ];
}
