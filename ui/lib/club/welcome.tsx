/** The club at a table, in the lobby and at the end: whom to let in, or the invitation that she has had. */

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.ts";
import { _ } from "../i18n.ts";
import { ignoreRefusal } from "../refusals.ts";
import { toast } from "../toast.tsx";
import { GuestsOffer } from "./guests.tsx";
import { InvitationCard } from "./invitation.tsx";
import { type Device, type Invitation, isInside, type Role } from "./standing.ts";

const LOOK_EVERY_MS = 3000;
const MOST_LOOKS = 300;

interface AtTable {
  /** In the table's club. */
  role: Role;
  guests: Device[];
  invitations: Invitation[];
}

interface Props {
  id: string;
  token: string;
  /** It changes when someone comes, goes or is renamed. */
  seating: string;
}

export function TableWelcome({ id, token, seating }: Props) {
  const [seen, setSeen] = useState<AtTable>();

  async function look() {
    const now = await request<AtTable>(`/api/club/tables/${id}`, { token }).catch(ignoreRefusal);
    setSeen((before) => {
      if (before && now && !isInside(before) && isInside(now)) toast(_("You are now in the club."));
      return now ?? before;
    });
  }

  // The answers come from other phones, and the table's socket knows nothing of clubs.
  useEffect(() => {
    let looks = 0;
    look();
    const timer = setInterval(() => !document.hidden && ++looks < MOST_LOOKS && look(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [id, token, seating]);

  return (
    <>
      {seen?.invitations.map((invitation) => (
        <InvitationCard key={invitation.club.id} invitation={invitation} onAnswer={look} />
      ))}
      {seen && <GuestsOffer guests={seen.guests} onAnswer={look} />}
    </>
  );
}
