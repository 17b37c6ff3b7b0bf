/** The secret link, the club's name and devices, and going back to another club. */

import { request } from "../shared/api.js";
import { copy } from "../shared/copying.js";
import { find, findAll, onSubmit } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { showRefusal, toast } from "../shared/toast.js";
import { askFirst } from "./actions.js";

/** @param {string} path @param {object} body @param {string} next */
function send(path, body, next) {
  return request(path, { body }).then(() => location.replace(next), showRefusal);
}

async function copyLink() {
  if (await copy(find("#link"))) toast(_("The secret link is copied."));
}

for (const button of findAll("[data-club]")) {
  button.addEventListener("click", () => send("/club/return", { club: button.dataset.club }, "/club"));
}

if (document.querySelector("#link")) {
  find("#copy").addEventListener("click", copyLink);
  onSubmit(find("#naming"), (fields) => send("/club/name", { name: fields.get("name") }, "/club/share"));
}

for (const button of findAll("#replace"))
  askFirst(button, "#replacing", () => send("/club/key", {}, "/club/share"));
for (const button of findAll("[data-device]")) {
  askFirst(button, "#shutting", () =>
    send("/club/shut-out", { device: button.dataset.device }, "/club/share"),
  );
}
