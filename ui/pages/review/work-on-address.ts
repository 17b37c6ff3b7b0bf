/** The way from one game's review to "To work on", which is about her last ten. */

import { clubPlayerLink } from "../../lib/board/club-results.ts";
import { isInside, loadStanding } from "../../lib/club/standing.ts";
import type { FinishedGame, GameAddress } from "../../lib/coach/finished-games.ts";
import { pageAddress } from "../../lib/places.ts";
import { ignoreRefusal } from "../../lib/refusals.ts";
import { knownGames } from "../../lib/server-games.ts";

/** For someone who played alone or against bots. Her hinted games put her in no ranking, whose names lead there too. */
export async function workOnAddress({ id, local }: GameAddress, { kit, record }: FinishedGame) {
  const bots = record.events.filter(({ type, bot }) => type === "join" && bot).map(({ player }) => player);
  const people = record.seats.filter(({ player }) => !bots.includes(player));
  if (people.length !== 1) return undefined;
  if (local) return `${pageAddress("history")}#work-on`;
  if (!knownGames().some(([known]) => known === id)) return undefined;
  const club = await loadStanding().then(({ club }) => club, ignoreRefusal);
  if (!club || !isInside(club.device)) return undefined;
  return `${clubPlayerLink(people[0].name, { rules: kit.layout.fingerprint })}#work-on`;
}
