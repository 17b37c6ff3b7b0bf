/** Where this device stands with the server's clubs. */

import { request } from "../api.ts";
import { _, listInWords, ngettext } from "../i18n.ts";

export type Role = "keeper" | "member" | "invited" | "guest" | "declined" | "removed";

export interface Device {
  id: string;
  role: Role;
  name: string | null;
  model: string | null;
  joined_ms: number;
  played_ms: number;
}

/** Enough to recognise a club, even one that has no name. */
export interface ClubSummary {
  id: string;
  name: string | null;
  games: number;
  people: string[];
}

export interface Invitation {
  club: ClubSummary;
  by: string | null;
  own: ClubSummary | null;
  may_unite: boolean;
}

export interface OwnClub {
  id: string;
  name: string | null;
  device: Device;
  members_unchecked: boolean;
  guests: Device[];
  /** When each was made, by its id. */
  damaged: Record<string, number>;
}

export interface Standing {
  club: OwnClub | null;
  removed: boolean;
  invitations: Invitation[];
  /** Her other clubs. On the server's own computer, all of them. */
  others: (ClubSummary & { may_unite: boolean })[];
  own_screen: boolean;
  private: boolean;
}

const NAMES_SHOWN = 4;
const PATIENCE_MS = 12_000;

export const loadStanding = () => request<Standing>("/club/standing", { timeoutMs: PATIENCE_MS });

export const isInside = ({ role }: { role: Role }) => role === "keeper" || role === "member";

export const deviceName = ({ name, model }: Device) => name ?? model ?? _("A device");

export function clubDetails({ games, people }: ClubSummary) {
  const names =
    people.length > NAMES_SHOWN ? `${people.slice(0, NAMES_SHOWN).join(", ")}…` : listInWords(people);
  return [ngettext("{n} game", "{n} games", games), names].filter(Boolean).join(" · ");
}
