/** A link often opens in a browser whose storage is not the app's. She is told, and given the way across. */

import { useRef } from "preact/hooks";
import { isSafariTab } from "../backup/risk.ts";
import { copy } from "../copying.ts";
import { _ } from "../i18n.ts";
import { toast } from "../toast.tsx";
import "./evening.css";

const CHATS_BROWSER = /; wv\)|FBAN|FBAV|FB_IAB|Instagram|Snapchat|Line\/|MicroMessenger|TikTok/;

export function ApartNotice() {
  const field = useRef<HTMLInputElement>(null);
  if (!isSafariTab() && !CHATS_BROWSER.test(navigator.userAgent)) return null;
  async function copyLink() {
    if (field.current && (await copy(field.current)))
      toast(_("Copied. Open your Yam, and paste it under Challenges."));
  }
  return (
    <div id="apart" class="notice stack">
      <p>
        {_(
          "This browser keeps its games apart from your Yam app, and may soon erase them. If you have the app, copy this link and paste it there, under Challenges.",
        )}
      </p>
      <div class="with-button">
        <input ref={field} readonly value={location.href} aria-label={_("Link")} />
        <button type="button" class="button" onClick={copyLink}>
          {_("Copy")}
        </button>
      </div>
    </div>
  );
}
