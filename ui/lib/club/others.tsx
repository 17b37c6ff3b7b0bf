/** The other clubs that this device can open. */

import { request } from "../api.ts";
import { confirmed } from "../dialog.tsx";
import { _ } from "../i18n.ts";
import { ClubLine, unite } from "./invitation.tsx";
import type { Standing } from "./standing.ts";

async function open(club: string, asKeeper: boolean) {
  await request(asKeeper ? "/club/open-as-keeper" : "/club/open", { body: { club } });
  location.assign("/club");
}

async function bring(brought: string, kept: string) {
  const warning = _(
    "That club's games, players and devices come into this one, under this one's keepers. This cannot be undone.",
  );
  if (!(await confirmed(_("Unite the two clubs?"), warning, _("Unite the two clubs")))) return;
  await unite(brought, kept);
  location.assign("/club");
}

export function OtherClubs({ standing: { club, others, own_screen } }: { standing: Standing }) {
  const mayTakeKeys = own_screen && club && club.device.role !== "keeper";
  if (!others.length && !mayTakeKeys) return null;
  return (
    <section id="other-clubs" class="card club-card">
      <h2>{own_screen ? _("The clubs on this computer") : _("Your other clubs")}</h2>
      {mayTakeKeys && (
        <button type="button" class="button" onClick={() => open(club.id, true)}>
          {_("Become a keeper of this club")}
        </button>
      )}
      <ul class="plain entries">
        {others.map((other) => (
          <li key={other.id} data-club={other.id}>
            <ClubLine club={other} />
            <div class="row">
              <button type="button" class="button open" onClick={() => open(other.id, own_screen)}>
                {_("Open")}
              </button>
              {club && other.may_unite && (
                <button type="button" class="button unite" onClick={() => bring(other.id, club.id)}>
                  {_("Bring it into this club")}
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
