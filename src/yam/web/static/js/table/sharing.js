/** A link for another screen, with its QR code. */

import { button, element } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";

export function lanAdvice() {
  return element(
    "p",
    { class: "notice" },
    _(
      "Phones cannot reach this computer yet. To let them in, stop Yam and start it again with this option; the game will be kept:",
    ),
    " ",
    element("code", {}, "--lan"),
  );
}

/** @param {string} link @param {HTMLInputElement} field @param {HTMLElement} trigger */
async function share(link, field, trigger) {
  // Closing the share sheet counts as a failure, and needs no answer.
  if (navigator.share) return navigator.share({ url: link }).catch(() => {});
  field.select();
  // Over plain http only the old command can copy.
  const copied = await (navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  if (copied) trigger.textContent = _("Copied");
}

/** @param {string} link @param {string | null} qr */
export function linkToShare(link, qr) {
  const field = element("input", { readonly: true, value: link, "aria-label": _("Link") });
  /** @type {HTMLElement} */
  const trigger = button(
    {},
    () => share(link, field, trigger),
    "share" in navigator ? _("Share") : _("Copy"),
  );
  return [
    qr ? element("img", { class: "qr", src: qr, alt: _("QR code of the link") }) : lanAdvice(),
    element("div", { class: "with-button" }, field, trigger),
  ];
}
