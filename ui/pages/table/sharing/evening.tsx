/** Tonight's wins and points. */

import { tally } from "../../../lib/evening/evenings.ts";
import { Tally } from "../../../lib/evening/tally.tsx";
import type { SeatResult } from "../../../lib/history/result.ts";
import { stored } from "../../../lib/history/state.ts";
import { _ } from "../../../lib/i18n.ts";
import { table } from "../table.ts";
import { useTablesHistory } from "./history.ts";

interface Linked {
  id: string;
  next: string | null;
  status: string;
  seats: Omit<SeatResult, "sheet">[];
}

/** The finished games of which this one is the rematch, latest first, as far back as this phone has them. */
function earlierGames() {
  const { summaries = [], received = [] } = stored.value ?? {};
  const servers = received.flatMap(({ server, seats }) =>
    server ? { ...server, seats, status: "finished" } : [],
  );
  const byNext = new Map<string | null, Linked>([...summaries, ...servers].map((game) => [game.next, game]));
  const earlier = [];
  for (let game = byNext.get(table.link.id); game; game = byNext.get(game.id)) earlier.push(game);
  return earlier.filter(({ status }) => status === "finished");
}

/** A rematch starts with the tally of that moment, but a game of real dice may have been corrected since. */
function CorrectedTally() {
  useTablesHistory();
  const { evening, seats, status } = table.state;
  const earlier = earlierGames();
  if (earlier.length !== evening.round - 1) return <Tally standings={evening.standings} />;
  const oldestFirst: Pick<Linked, "seats">[] = [...earlier.reverse(), { seats }];
  const names = new Map(
    oldestFirst.flatMap((game) => game.seats.map(({ player, name }) => [player, name] as const)),
  );
  const counted = (status === "finished" ? oldestFirst : earlier).map((game) => ({
    seats: game.seats.map((seat) => ({
      ...seat,
      name: (seat.player && names.get(seat.player)) || seat.name,
    })),
  }));
  return <Tally standings={tally(counted)} />;
}

export function Evening() {
  const { round, standings } = table.state.evening;
  if (round < 2) return null;
  return (
    <div class="evening stack">
      <h3>{_("Tonight")}</h3>
      {table.realDice ? <CorrectedTally /> : <Tally standings={standings} />}
    </div>
  );
}
