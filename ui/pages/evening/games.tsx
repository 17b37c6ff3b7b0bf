/** An evening's tally, and each of its games with its sheets. */

import { useState } from "preact/hooks";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { tally } from "../../lib/evening/evenings.ts";
import { bestFirst } from "../../lib/evening/message.ts";
import { Tally } from "../../lib/evening/tally.tsx";
import { Grid } from "../../lib/grid.tsx";
import type { Game } from "../../lib/history/games.ts";
import type { Kits } from "../../lib/history/kits.ts";
import { whenPlayed } from "../../lib/history/line.tsx";
import { hasSheets } from "../../lib/history/result.ts";
import { sheetOf } from "../../lib/history/sheets.ts";
import { _, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import type { Kit } from "../../lib/kit.ts";
import { Sheet } from "../../lib/sheet.tsx";

function Sheets({ kit, game }: { kit: Kit; game: Game }) {
  const rules = new RuleSet(kit.data);
  const players = bestFirst(game).flatMap((seat) => {
    const sheet = sheetOf(seat, rules);
    return sheet ? { name: seat.name, written: sheet.written, sums: sheet } : [];
  });
  if (kit.layout.columns.length === 1) return <Grid kit={kit} players={players} />;
  return (
    <div class="grid">
      {players.map(({ name, ...sheet }) => (
        <Sheet kit={kit} title={name} {...sheet} />
      ))}
    </div>
  );
}

function GameCard({
  game,
  kit,
  remark,
  opened,
}: {
  game: Game;
  kit?: Kit;
  remark?: string;
  opened: boolean;
}) {
  const [showsSheets, setShowsSheets] = useState(opened);
  const details = [
    whenPlayed(game.played_at, game.day),
    kit?.words.title ?? game.received?.title,
    game.hinted && _("with hints"),
    remark,
  ];
  return (
    <li class="card">
      <small>{details.filter(Boolean).join(" · ")}</small>
      <ol class="scores plain">
        {bestFirst(game).map(({ name, total, rank }) => (
          <li>
            <span class="rank">
              {rank === 1 && game.seats.length > 1 ? <Icon name="crown" /> : (rank ?? "–")}
            </span>
            <span class="name">{name}</span>
            <b>{rank ? number(total) : _("has left")}</b>
          </li>
        ))}
      </ol>
      {kit && hasSheets(game) ? (
        <details open={showsSheets} onToggle={(event) => setShowsSheets(event.currentTarget.open)}>
          <summary>{_("The sheets")}</summary>
          {showsSheets && <Sheets kit={kit} game={game} />}
        </details>
      ) : (
        !kit && (
          <small>{_("This phone does not have these house rules, so it shows the totals alone.")}</small>
        )
      )}
    </li>
  );
}

interface Props {
  /** Oldest first. */
  games: Game[];
  kits: Kits;
  remarkOn: (game: Game) => string | undefined;
  /** The origin of the game whose sheets are open. */
  opened?: string;
}

export function EveningGames({ games, kits, remarkOn, opened }: Props) {
  const latestFirst = [...games].reverse();
  const listed = latestFirst.sort(
    (one, other) => Number(other.origin === opened) - Number(one.origin === opened),
  );
  return (
    <>
      {games.length > 1 && (
        <section id="tally" class="card">
          <h2>{_("The evening's tally")}</h2>
          <Tally standings={tally(games)} />
        </section>
      )}
      <ul id="games" class="plain stack">
        {listed.map((game) => (
          <GameCard
            key={game.origin}
            game={game}
            kit={kits.get(game.fingerprint)}
            remark={remarkOn(game)}
            opened={game.origin === opened}
          />
        ))}
      </ul>
    </>
  );
}
