/** A link for another screen, with its QR code. */

import { useRef, useState } from "preact/hooks";
import { shareOrCopy } from "../../lib/copying.ts";
import { door, setDoor } from "../../lib/door.tsx";
import { _ } from "../../lib/i18n.ts";

/** What stands in place of a QR code while phones cannot reach this computer. */
export function WhyNoLink() {
  const [letIn, setLetIn] = useState(false);
  const shut = _("For now, Yam is open to this computer only.");
  if (letIn && door.value?.addresses.length)
    return <p>{`${_("Phones can now come in.")} ${_("Ask again for the QR code.")}`}</p>;
  if (door.value?.open)
    return (
      <p class="notice">{_("This computer is not connected to any Wi-Fi, so phones cannot join yet.")}</p>
    );
  if (!door.value || door.value.fixed) return <p class="notice">{shut}</p>;
  return (
    <div class="stack">
      <p>{shut}</p>
      <button
        type="button"
        class="button primary large let-in"
        onClick={async () => setLetIn(await setDoor(true))}
      >
        {_("Let phones in")}
      </button>
      <small>
        {_(
          "Anyone on your Wi-Fi will be able to open Yam. If the computer asks whether to allow Python, say yes.",
        )}
      </small>
    </div>
  );
}

export function LinkToShare({ link, qr }: { link: string; qr: string | null }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  async function share() {
    if (await shareOrCopy({ url: link }, field.current as HTMLElement)) setCopied(link);
  }
  return (
    <>
      {qr ? <img class="qr" src={qr} alt={_("QR code of the link")} /> : <WhyNoLink />}
      <div class="with-button">
        <input ref={field} readOnly value={link} aria-label={_("Link")} />
        <button type="button" class="button" onClick={share}>
          {copied === link ? _("Copied") : "share" in navigator ? _("Share") : _("Copy")}
        </button>
      </div>
    </>
  );
}
