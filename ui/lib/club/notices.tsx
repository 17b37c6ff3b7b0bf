/** What awaits this device's answer, at the top of the club's pages. */

import { useState } from "preact/hooks";
import { request } from "../api.ts";
import { _, dateInWords } from "../i18n.ts";
import { NameField } from "../names/field.tsx";
import { ownName, setOwnName } from "../names/state.ts";
import { Problem, Task } from "../task.tsx";
import { Removed } from "./empty.tsx";
import { GuestsOffer } from "./guests.tsx";
import { InvitationCard } from "./invitation.tsx";
import { OtherClubs } from "./others.tsx";
import type { OwnClub, Standing } from "./standing.ts";

const naming = new Task();

function WhoseDevice({ club, onAnswer }: { club: OwnClub; onAnswer: () => unknown }) {
  const [name, setName] = useState(ownName);
  async function save() {
    await request("/club/devices/name", { body: { device: club.device.id, name } });
    if (!ownName()) setOwnName(name.trim());
    await onAnswer();
  }
  return (
    <form id="whose" class="card club-card" onSubmit={naming.submitting(save)}>
      <h2>{_("Whose device is this?")}</h2>
      <NameField value={name} onChange={setName} label={_("Your name")} required />
      <Problem of={naming} />
      <button type="submit" class="button primary">
        {_("Save")}
      </button>
    </form>
  );
}

function Damaged({ club }: { club: OwnClub }) {
  const remove = (id: string) =>
    request(`/club/games/${id}`, { method: "DELETE" }).then(() => location.reload());
  return Object.entries(club.damaged).map(([id, at]) => (
    <div key={id} class="notice stack">
      <p>
        {_("The game of {date} is damaged and can no longer be opened. The others are not affected.", {
          date: dateInWords(new Date(at)),
        })}
      </p>
      <button type="button" class="button danger" data-damaged={id} onClick={() => remove(id)}>
        {_("Delete the game")}
      </button>
    </div>
  ));
}

function Invitations({ standing }: { standing: Standing }) {
  return standing.invitations.map((invitation) => (
    <InvitationCard key={invitation.club.id} invitation={invitation} onAnswer={() => location.reload()} />
  ));
}

export function HomeNotices({ standing }: { standing: Standing }) {
  if (standing.club) return <Invitations standing={standing} />;
  return (
    <>
      <Invitations standing={standing} />
      {standing.removed && <Removed />}
      {standing.private && (
        <p id="private" class="notice">
          {_("You can play on this screen, or wherever you are invited. To invite others, join a club.")}
        </p>
      )}
      <OtherClubs standing={standing} />
    </>
  );
}

interface Props {
  standing: Standing;
  tab: string;
  reload: () => unknown;
}

export function Notices({ standing, tab, reload }: Props) {
  const onMembersPage = tab === "members";
  const { club } = standing;
  const mustSayWhose = club && !club.device.name && (onMembersPage || club.device.role === "member");
  return (
    <>
      <Invitations standing={standing} />
      {club && mustSayWhose && <WhoseDevice club={club} onAnswer={reload} />}
      {club?.members_unchecked && !onMembersPage && (
        <p id="check-members" class="notice">
          {_("Until now, whoever played at your tables joined the club.")}{" "}
          <a href="/club/share">{_("Look over its members")}</a>
        </p>
      )}
      {club && (onMembersPage || tab === "ranking") && <GuestsOffer guests={club.guests} onAnswer={reload} />}
      {club && <Damaged club={club} />}
    </>
  );
}
