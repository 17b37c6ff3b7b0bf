/** The family's sheet at the end of a one-column game. */

import { useMemo } from "preact/hooks";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { replay } from "../../engine/table/replay.js";
import type { FinishedGame } from "../../lib/coach/finished-games.ts";
import { Grid } from "../../lib/grid.tsx";
import { _ } from "../../lib/i18n.ts";

export function FinalSheets({ game }: { game: FinishedGame }) {
  const { kit, record } = game;
  const players = useMemo(() => {
    const { seats } = replay(new RuleSet(kit.data), record.events);
    return seats.map(({ name, position: { sheet } }) => ({ name, written: sheet.toObject(), sums: sheet }));
  }, [game]);
  return (
    <details id="final-sheets" class="card">
      <summary>{_("Score sheets")}</summary>
      <Grid kit={kit} players={players} />
    </details>
  );
}
