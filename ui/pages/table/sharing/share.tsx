/** The button that shares the evening, at a game's end. */

import { ShareEvening } from "../../../lib/evening/share.tsx";
import { table } from "../table.ts";
import { games, thisGame, useTablesHistory } from "./history.ts";

export function Share() {
  const isCurrent = useTablesHistory();
  const people = table.mine.filter(({ bot }) => !bot);
  const seatedAs = table.link.server && people.length === 1 ? people[0].name : "";
  if (table.status !== "finished") return null;
  return (
    <ShareEvening
      games={games}
      origin={thisGame()?.origin ?? ""}
      seatedAs={seatedAs}
      kit={table.kit}
      isStale={!isCurrent}
    />
  );
}
