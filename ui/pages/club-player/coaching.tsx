/** "To work on". It reviews her games in this browser, so it waits until it is asked for. */

import { signal } from "@preact/signals";
import type { ClubResult } from "../../lib/board/club-results.ts";
import { view } from "../../lib/board/view.ts";
import type { WorkOn as Card } from "../../lib/coach/work-on.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";

const loaded = signal<typeof Card | null>(null);

async function load() {
  loaded.value = (await import("../../lib/coach/work-on.tsx")).WorkOn;
}

if (location.hash === "#work-on") load();

/** Games with hints, and challenges, teach as much as those that count. */
export function Coaching({ results, name, rules }: { results: ClubResult[]; name: string; rules: string }) {
  const hers = results.flatMap((result) => {
    const seat = result.seats.findIndex((one) => one.name === name && one.rank && !one.bot);
    return result.app_dice && seat >= 0 ? [{ result, seat }] : [];
  });
  // The board ignores rules under which none of her games counts.
  const studiedRules = [view.value.rules, rules, hers.at(-1)?.result.rules].find((asked) =>
    hers.some(({ result }) => result.rules === asked),
  );
  const games = hers
    .filter(({ result }) => result.rules === studiedRules)
    .map(({ result, seat }) => ({ id: result.id, local: false, seat, date: result.at }))
    .reverse();
  const WorkOn = loaded.value;
  if (!games.length) return null;
  if (WorkOn) return <WorkOn games={games} />;
  return (
    <button id="coaching" type="button" class="button primary" onClick={load}>
      <Icon name="bulb" />
      {_("To work on")}
    </button>
  );
}
