/** Who is in the club, the link that lets others in, and the club's name. */

import { useRef } from "preact/hooks";
import { ClubFrame, standing } from "../../lib/club/frame.tsx";
import { OtherClubs } from "../../lib/club/others.tsx";
import type { OwnClub } from "../../lib/club/standing.ts";
import { shareOrCopy } from "../../lib/copying.ts";
import { confirmed } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { show } from "../../lib/page.tsx";
import { QrCode } from "../../lib/qr.tsx";
import { Loaded, Problem, Task } from "../../lib/task.tsx";
import { toast } from "../../lib/toast.tsx";
import { Inside, Outside } from "./devices.tsx";
import { change, type Members, members } from "./state.ts";

const naming = new Task();

async function replaceLink() {
  const warning = _("The links sent until now stop working. Every device of the club stays in.");
  if (await confirmed(_("Replace the secret link?"), warning, _("Replace it"))) await change("/club/key");
}

function ClubLink({ club, link, reachable }: Members & { club: OwnClub }) {
  const field = useRef<HTMLInputElement>(null);
  async function send() {
    if (field.current && (await shareOrCopy({ url: link }, field.current)))
      toast(_("The secret link is copied."));
  }
  return (
    <section id="invitation" class="card centered">
      <h2>{_("Open the club on another phone")}</h2>
      {reachable ? (
        <QrCode text={link} label={_("QR code of the secret link")} />
      ) : (
        <p class="notice">
          {_(
            "For now this link works on this computer only. Press “Let phones in” at the foot of this page.",
          )}
        </p>
      )}
      <div class="with-button">
        <input id="link" ref={field} value={link} readOnly aria-label={_("Secret link")} />
        <button id="copy" type="button" class="button primary" onClick={send}>
          <Icon name="share" />
          {_("Send the link")}
        </button>
      </div>
      <p class="muted">
        {_("Whoever opens this link becomes a member. It works until a device is removed.")}
      </p>
      {club.device.role === "keeper" && (
        <>
          <p class="muted">
            {_("Changing phones? Open it on the new one, then make that one a keeper in the list above.")}
          </p>
          <button id="replace" type="button" class="button" onClick={replaceLink}>
            {_("Replace the secret link")}
          </button>
        </>
      )}
    </section>
  );
}

function ClubName({ club }: { club: OwnClub }) {
  const rename = (fields: FormData) => change("/club/name", { name: fields.get("name") });
  return (
    <section class="card">
      <form id="naming" class="field" onSubmit={naming.submitting(rename)}>
        <label for="club-name">{_("Name of the club")}</label>
        <div class="with-button">
          <input id="club-name" name="name" defaultValue={club.name ?? ""} autocomplete="off" />
          <button type="submit" class="button">
            {_("Rename")}
          </button>
        </div>
      </form>
      <Problem of={naming} />
      <a class="button" href="/club/bin">
        <Icon name="trash" />
        {_("The bin")}
      </a>
    </section>
  );
}

function Page({ found }: { found: Members }) {
  const known = standing.value.value;
  if (!known?.club) return null;
  return (
    <>
      <Inside club={known.club} devices={found.devices} />
      <ClubLink club={known.club} {...found} />
      <Outside devices={found.devices} />
      <OtherClubs standing={known} />
      <ClubName club={known.club} />
    </>
  );
}

show(
  <ClubFrame tab="members" width="medium">
    <Loaded from={members}>{(found) => <Page found={found} />}</Loaded>
  </ClubFrame>,
);
