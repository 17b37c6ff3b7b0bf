/** The records that a finished game broke: the club's word if there is one, and else this phone's own. */

import { useEffect, useState } from "preact/hooks";
import type { Announcement } from "../../../lib/board/broken.ts";
import { dayOfChallenge } from "../../../lib/challenge/days.ts";
import { boardResults } from "../../../lib/history/games.ts";
import { _ } from "../../../lib/i18n.ts";
import { alone } from "../../../lib/presence.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { table } from "../table.ts";
import { games, thisGame, useTablesHistory } from "./history.ts";

async function findFeats() {
  const { announcements, clubAnnouncements } = await import("../../../lib/board/broken.ts");
  const { seed, rules, started_ms } = table.state;
  async function askClub() {
    if (table.link.server) return clubAnnouncements({ id: table.link.id });
    // A club keeps no record of the challenges between friends.
    if (alone.peek() || (seed && !dayOfChallenge({ seed, rules }))) return null;
    await (await import("../../../lib/sending.ts")).sendGames();
    return clubAnnouncements({ at: started_ms }, Boolean(seed));
  }
  const clubs = await askClub().catch(ignoreRefusal);
  return clubs ?? announcements(boardResults(games()), thisGame()?.origin ?? "", _("This phone's record!"));
}

export function Feats() {
  const isCurrent = useTablesHistory();
  const [feats, setFeats] = useState<Announcement[]>([]);
  const hasResult = isCurrent && table.status === "finished" && table.link.id;
  // With real dice a total may be corrected after the end.
  const about = isCurrent && JSON.stringify(table.state.seats.map(({ name, total }) => [name, total]));
  useEffect(() => {
    let isWanted = true;
    if (hasResult) findFeats().then((found) => isWanted && setFeats(found));
    return () => {
      isWanted = false;
    };
  }, [about]);
  return (
    <ul id="feats" class="plain" aria-live="polite">
      {feats.map(([title, sentence]) => (
        <li>
          <b>🏆 {title}</b> {sentence}
        </li>
      ))}
    </ul>
  );
}
