/** The unfinished games in which this browser holds a seat: the server's, and this phone's own. */

import { computed, signal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { request } from "../../lib/api.ts";
import { GameLine } from "../../lib/history/line.tsx";
import { _, ngettext } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { theStore } from "../../lib/phone-games.ts";
import { pageAddress } from "../../lib/places.ts";
import { alone } from "../../lib/presence.ts";
import { worded } from "../../lib/refusals.ts";
import { knownGames, recallGame, rememberGame } from "../../lib/server-games.ts";

const MOST_SHOWN = 5;

type Unfinished = ComponentProps<typeof GameLine> & { id: string };

interface ServerGame {
  status: string;
  seats: { name: string; total: number; left: boolean; sheet: object }[];
}

const onServer = signal<Unfinished[]>([]);
const onPhone = signal<Unfinished[]>([]);

export const unfinished = computed(() =>
  [...onServer.value, ...onPhone.value].sort((one, other) => other.at - one.at),
);

async function ifUnfinished(id: string, at: number): Promise<Unfinished[]> {
  try {
    const { status, seats } = await request<ServerGame>(`/api/games/${id}`);
    const listed = seats.map((seat) => ({
      ...seat,
      turns: Object.keys(seat.sheet).filter((key) => key.includes(".")).length,
    }));
    if (status === "lobby" || status === "playing")
      return [{ id, href: `/g/${id}`, status, seats: listed, at }];
  } catch (error) {
    if (worded(error).code !== "game_not_found") return [];
  }
  rememberGame(id, { closed: true });
  return [];
}

async function askServer() {
  const candidates = alone.peek() ? [] : knownGames().filter(([, game]) => game.token && !game.closed);
  const found = await Promise.all(
    candidates.slice(0, MOST_SHOWN).map(([id, { at }]) => ifUnfinished(id, at)),
  );
  onServer.value = found.flat();
}

async function askPhone() {
  const games = await (await theStore()).underWay();
  onPhone.value = games
    .filter(({ id }) => !recallGame(id).closed)
    .map(({ id, status, seats, seed, rules, retry, updated_at }) => {
      const href = pageAddress("table", { game: id });
      return { id, href, status, seats, seed, rules, at: updated_at, remark: retry && _("not a first try") };
    });
}

/** Each source shows as it comes, so that a silent server hides nothing. */
export function lookForUnfinished() {
  askPhone();
  askServer();
}

function Line({ game }: { game: Unfinished }) {
  function hide() {
    rememberGame(game.id, { closed: true });
    for (const games of [onServer, onPhone]) games.value = games.value.filter(({ id }) => id !== game.id);
  }
  return (
    <GameLine {...game}>
      <button type="button" class="button quiet" aria-label={_("Hide")} onClick={hide}>
        <Icon name="close" />
      </button>
    </GameLine>
  );
}

/** The latest is in view, and the others are folded away, so that Play stays in view too. */
export function Resume() {
  const [latest, ...others] = unfinished.value.slice(0, MOST_SHOWN);
  if (!latest) return null;
  return (
    <section id="resume" class="card">
      <h2>{_("Resume a game")}</h2>
      <ul class="plain game-list">
        <Line game={latest} />
      </ul>
      {others.length > 0 && (
        <details>
          <summary>{ngettext("{n} other game", "{n} other games", others.length)}</summary>
          <ul class="plain game-list">
            {others.map((game) => (
              <Line game={game} />
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
