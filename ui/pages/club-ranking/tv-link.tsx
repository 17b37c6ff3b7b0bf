/** The link that shows tonight's board on a television, and lets it see nothing else. */

import { useRef } from "preact/hooks";
import { request } from "../../lib/api.ts";
import { startOfTonight } from "../../lib/board/period.ts";
import { copy } from "../../lib/copying.ts";
import { ask } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import { QrCode } from "../../lib/qr.tsx";
import { toast } from "../../lib/toast.tsx";

export async function offerTvLink() {
  const body = { start_ms: startOfTonight(new Date()).getTime() };
  const { path } = await request<{ path: string }>("/club/tv-link", { body });
  ask("tv-link", _("Tonight's board on the TV"), () => <TvLink link={new URL(path, location.href).href} />);
}

function TvLink({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  async function copyLink() {
    if (field.current && (await copy(field.current))) toast(_("Copied"));
  }
  return (
    <>
      <p>
        {_(
          "This link shows tonight's games at all the club's tables, and nothing else. It works until tomorrow morning.",
        )}
      </p>
      <QrCode text={link} label={_("Tonight's board on the TV")} />
      <div class="with-button">
        <input ref={field} readOnly value={link} aria-label={_("Tonight's board on the TV")} />
        <button type="button" class="button" onClick={copyLink}>
          {_("Copy")}
        </button>
      </div>
      <a class="button primary" href={link}>
        {_("Show it on this screen")}
      </a>
    </>
  );
}
