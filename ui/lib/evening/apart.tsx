/** A link often opens in a browser whose storage is not the app's. She is told, and given the way across. */

import { useRef } from "preact/hooks";
import { copy } from "../copying.ts";
import { _ } from "../i18n.ts";
import { toast } from "../toast.tsx";
import "./evening.css";

const { userAgent, maxTouchPoints } = navigator;
/** iPads say that they are Macs. */
const isApple = /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");
const isInChat = /; wv\)|FBAN|FBAV|FB_IAB|Instagram|Snapchat|Line\/|MicroMessenger|TikTok/.test(userAgent);

export const isApartFromApp = isInChat || (isApple && !isInstalled);

export function ApartNotice() {
  const field = useRef<HTMLInputElement>(null);
  if (!isApartFromApp) return null;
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
