/**
 * The one way to give a file. An app installed on an iPhone can neither download a file nor come back from one
 * that it has opened, so there it goes to the share sheet.
 */

import { FILE_TIMEOUT_MS, request } from "./api.ts";
import { ask } from "./dialog.tsx";
import { _ } from "./i18n.ts";
import { Loaded, Loading } from "./task.tsx";

const KEEP_ADDRESS_MS = 60_000;

const isInstalledOnIphone = () => Boolean(Reflect.get(navigator, "standalone"));

function download(file: File) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}

/** Whether the file has left: she may close the share sheet instead. */
async function share(file: File) {
  if (navigator.canShare?.({ files: [file] }))
    return navigator.share({ files: [file] }).then(
      () => true,
      () => false,
    );
  download(file);
  return true;
}

/** The share sheet opens only straight after a tap, so it takes a second one once the file is ready. */
async function offer(make: () => Promise<File>) {
  const making = new Loading(make);
  const given = await ask<boolean>("file", _("Your file"), (answer) => (
    <Loaded from={making}>
      {(file) => (
        <>
          {file.name}
          <button
            type="button"
            class="button primary large"
            onClick={async () => (await share(file)) && answer(true)}
          >
            {_("Print, save or send")}
          </button>
        </>
      )}
    </Loaded>
  ));
  return given === true;
}

/** Whether she has the file, as far as a page can know. With `toSend`, a phone that can share it does so. */
export async function giveFile(file: File, toSend = false) {
  if (isInstalledOnIphone() || (toSend && navigator.canShare?.({ files: [file] })))
    return offer(async () => file);
  download(file);
  return true;
}

async function readFile(response: Response) {
  const [, name = "yam"] = /filename="(.+?)"/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

function divert(event: Event, address: URL) {
  const isServersFile =
    address.protocol === location.protocol &&
    address.host === location.host &&
    /\.(?!html$)\w+$/.test(address.pathname);
  if (event.defaultPrevented || !isServersFile) return;
  event.preventDefault();
  offer(() => request(address.href, { read: readFile, timeoutMs: FILE_TIMEOUT_MS }));
}

/** A plain link or form that leads to one of the server's files then works in an installed iPhone app too. */
export function shareFilesWhenInstalled() {
  if (!isInstalledOnIphone()) return;
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (link?.href) divert(event, new URL(link.href));
  });
  addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    const address = new URL(form.getAttribute("action") ?? "", location.href);
    for (const [name, value] of new FormData(form)) address.searchParams.append(name, String(value));
    if (form.method === "get") divert(event, address);
  });
}
