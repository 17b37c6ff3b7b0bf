/** A game in a list: who played, how far it went, and when. */

import type { ComponentChildren } from "preact";
import { dayOf } from "../../engine/dates.js";
import { dayInWords, titleOf } from "../challenge/words.ts";
import { _, dateInWords, number } from "../i18n.ts";
import { pageAddress } from "../places.ts";
import type { Game } from "./games.ts";

interface ListedSeat {
  name: string;
  total: number;
  left?: boolean;
  turns?: number;
}

interface Props {
  href: string;
  status: string;
  seats: ListedSeat[];
  at: number;
  /** The players' own date, where it may not be the reader's. */
  day?: string;
  remark?: string | false;
  seed?: string | null;
  rules?: string;
  /** The button that takes it off the list. */
  children?: ComponentChildren;
}

function progress(status: string, seats: ListedSeat[]) {
  if (status === "finished") return "";
  if (status === "abandoned") return _("Game abandoned");
  const turn = Math.min(...seats.filter(({ left }) => !left).map(({ turns = 0 }) => turns)) + 1;
  return status === "lobby" || turn === Infinity ? _("Not started") : _("Turn {n}", { n: turn });
}

export function whenPlayed(at: number, day = dayOf(at)) {
  return day === dayOf(at)
    ? dateInWords(new Date(at), { hour: "numeric", minute: "2-digit" })
    : dayInWords(day);
}

export function GameLine({ href, status, seats, at, day, remark, seed, rules = "", children }: Props) {
  const listed = status === "finished" ? [...seats].sort((one, other) => other.total - one.total) : seats;
  const players = listed.map(({ name, total }) => (status === "lobby" ? name : `${name} ${number(total)}`));
  const details = [progress(status, seats), seed ? titleOf({ seed, rules }) : whenPlayed(at, day), remark];
  return (
    <li>
      <a href={href}>
        <span class="name">{players.join(" · ")}</span>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </a>
      {children}
    </li>
  );
}

export function addressOf({ own, received, origin }: Game) {
  if (received?.challenge) return `${pageAddress("challenge")}#${received.challenge.fragment}`;
  return own && !received ? pageAddress("table", { game: own.id }) : pageAddress("evening", { game: origin });
}

export function senderInWords({ received }: Game) {
  if (!received || received.challenge || received.server) return "";
  return received.from ? _("sent by {name}", { name: received.from }) : _("sent by a friend");
}

export function HistoryLine({
  game,
  remark,
  children,
}: {
  game: Game;
  remark?: string | false;
  children?: ComponentChildren;
}) {
  const { status, seats, played_at, day, challenge, hinted } = game;
  const remarks = [
    challenge?.retry && _("not a first try"),
    hinted && _("with hints"),
    senderInWords(game),
    remark,
  ];
  return (
    <GameLine
      {...{ status, seats, day, children }}
      href={addressOf(game)}
      at={played_at}
      seed={challenge?.seed}
      rules={challenge?.rules}
      remark={remarks.filter(Boolean).join(" · ")}
    />
  );
}
