/**
 * An app installed on an iPhone has no Back button, so a PDF or an export that opened in it would be a dead
 * end. There, every link and form that leads to a file hands it to the share sheet instead.
 */

import { FILE_TIMEOUT_MS, request } from "../shared/api.js";
import { button, download, element, icon } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { worded } from "../shared/refusals.js";

/** @param {URL} address */
function isFile({ protocol, host, pathname }) {
  return protocol === location.protocol && host === location.host && /\.(?!html$)\w+$/.test(pathname);
}

/** @param {Response} response */
async function readFile(response) {
  const [, name = "yam"] = /filename="(.+?)"/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

/** @param {File} file */
function share(file) {
  // Closing the share sheet counts as a failure, and needs no answer.
  if (navigator.canShare?.({ files: [file] })) navigator.share({ files: [file] }).catch(() => {});
  else download(file);
}

/** The share sheet opens only straight after a tap, so it takes a second one once the file has come. @param {URL} address */
async function offer(address) {
  const title = element("h2", {}, _("Your file"));
  const close = button(
    { class: "button quiet", "aria-label": _("Close") },
    () => dialog.close(),
    icon("close"),
  );
  const body = element("div", { class: "stack", role: "status" }, _("Preparing it…"));
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { id: "file", "aria-label": _("Your file") },
    element("header", {}, title, close),
    body,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  try {
    const file = await request(address.href, { read: readFile, timeoutMs: FILE_TIMEOUT_MS });
    const label = _("Print, save or send");
    body.replaceChildren(
      file.name,
      button({ class: "button primary large" }, () => share(file), label),
    );
  } catch (error) {
    body.replaceChildren(element("p", { class: "notice error" }, worded(error).message));
  }
}

/** @param {Event} event @param {URL} address */
function divert(event, address) {
  if (event.defaultPrevented || !isFile(address)) return;
  event.preventDefault();
  offer(address);
}

export function shareFilesWhenInstalled() {
  if (!Reflect.get(navigator, "standalone")) return;
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (link && link.href) divert(event, new URL(link.href));
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const address = new URL(form.getAttribute("action") ?? "", location.href);
    address.search = String(new URLSearchParams(/** @type {any} */ (new FormData(form))));
    if (form.method === "get") divert(event, address);
  });
}
