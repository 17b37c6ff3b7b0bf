/** Head to head: who finishes ahead of whom. */

import { _, ngettext } from "../i18n.ts";
import { useFirst } from "./parts.tsx";
import { meetings, type Player } from "./ranking.ts";
import type { Duel } from "./rating.ts";

const MOST_DUELS = 6;

export interface Pair extends Duel {
  player: string;
}

/** Each pair once, the better ranked on the left. Those who meet most come first. */
export function pairsOf(players: Player[]): Pair[] {
  const places = new Map(players.map((player, place) => [player.name, place]));
  return players
    .flatMap((player, place) =>
      player.duels
        .filter((duel) => Number(places.get(duel.name)) > place)
        .map((duel) => ({ ...duel, player: player.name })),
    )
    .sort((one, other) => meetings(other) - meetings(one));
}

export function DuelsCard({ id, title, pairs }: { id: string; title: string; pairs: Pair[] }) {
  const [shown, showAll] = useFirst(pairs, MOST_DUELS);
  if (!pairs.length) return null;
  return (
    <section id={id} class="card">
      <h2>{title}</h2>
      <Duels pairs={shown} />
      {showAll}
      <small>{_("How often each finished ahead of the other.")}</small>
    </section>
  );
}

export function Duels({ pairs }: { pairs: Pair[] }) {
  return <ul class="plain duels">{pairs.map(DuelLine)}</ul>;
}

function DuelLine(pair: Pair) {
  const { player, name, ahead, level, behind } = pair;
  const share = (count: number) => `${(100 * count) / meetings(pair)}%`;
  return (
    <li>
      <b class="name">{player}</b>
      <span class="tally">
        <span class="ink">
          {ahead} – {behind}
        </span>
        {level > 0 && <small>{ngettext("{n} tie", "{n} ties", level)}</small>}
      </span>
      <b class="name">{name}</b>
      <svg aria-hidden="true">
        <rect class="hers" width={share(ahead)} height="100%" />
        <rect class="theirs" x={share(ahead + level)} width={share(behind)} height="100%" />
      </svg>
    </li>
  );
}
