/** What an evening's message and a challenge's have in common. */

import type { Ref } from "preact";
import { copy } from "../copying.ts";
import { door } from "../door.tsx";
import { _ } from "../i18n.ts";
import { pageAddress } from "../places.ts";
import { toast } from "../toast.tsx";
import "./evening.css";

const HOME_NETWORK = /^(10|127|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^[^.]+$|\.(local|lan|home)$/;

/** On the computer that runs Yam, the address is the one that phones can reach. */
export function linkTo(page: string, fragment: string) {
  const address = new URL(pageAddress(page), location.href);
  if (door.value?.open) address.hostname = door.value.addresses.at(0)?.ip ?? address.hostname;
  return `${address}#${fragment}`;
}

export function NearOnly() {
  if (!HOME_NETWORK.test(location.hostname)) return null;
  return (
    <small class="near-only">
      {_(
        "This link opens only on your own network. Elsewhere, a friend can paste the message in her own Yam.",
      )}
    </small>
  );
}

/** Whether the phone's share sheet took the message, or she closed it. */
export async function offerToShare(text: string) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name);
  }
}

export async function copyMessage(shown: HTMLElement | null) {
  if (shown && (await copy(shown))) toast(_("Copied. Paste it in a message to your friends."));
}

export function Message({
  words,
  link,
  element,
}: {
  words: string;
  link: string;
  element: Ref<HTMLParagraphElement>;
}) {
  return (
    <>
      <p id="message" ref={element}>
        {`${words}\n`}
        <span>{link}</span>
      </p>
      <NearOnly />
    </>
  );
}
