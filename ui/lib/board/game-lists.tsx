/** Lists whose lines lead to games: the records, and past games. */

import type { ComponentChildren } from "preact";
import { _, number } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { Names } from "./parts.tsx";
import type { Titles } from "./pickers.tsx";
import type { Feat } from "./records.ts";
import { type Result, standing } from "./result.ts";
import { dayInWords, featTitle, featValue } from "./words.ts";

/** A game's address, if it can be opened. */
export type GameLink = (id: string) => string | undefined;

function Line({
  href,
  class: look,
  children,
}: {
  href?: string;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <li>
      {href ? (
        <a class={look} href={href}>
          {children}
        </a>
      ) : (
        <div class={look}>{children}</div>
      )}
    </li>
  );
}

export function RecordsCard({
  feats,
  gameLink,
  undated,
}: {
  feats: Feat[];
  gameLink?: GameLink;
  undated?: boolean;
}) {
  return (
    <section id="records" class="card">
      <h2>{_("Records")}</h2>
      <ul class="plain past">
        {feats.map((feat) => (
          <Line class="feat" href={gameLink?.(feat.result.id)}>
            <b>{featTitle(feat)}</b>
            <span class="ink">{featValue(feat, feat.value)}</span>
            <small>
              <Names names={feat.players} />
              {feat.result.day && !undated && ` · ${dayInWords(feat.result.day)}`}
            </small>
          </Line>
        ))}
      </ul>
    </section>
  );
}

export function Scores({ result }: { result: Result }) {
  return (
    <span class="scores">
      {standing(result).map(({ name, rank, total }) => (
        <span>
          {rank === 1 && result.seats.length > 1 && <Icon name="crown" />}
          <bdi>{name}</bdi>{" "}
          {rank ? <b>{number(total)}</b> : !result.abandoned && <small>{_("(left)")}</small>}
        </span>
      ))}
    </span>
  );
}

function marksOf(result: Result): string[] {
  const marks = [
    result.abandoned && _("Abandoned"),
    result.hinted && _("With hints"),
    result.paper && _("Paper"),
    result.seed && _("Challenge"),
    result.retry && _("not a first try"),
    result.reopened && _("Being corrected"),
  ];
  return marks.flatMap((mark) => mark || []);
}

export function PastGames({
  results,
  titles,
  gameLink,
}: {
  results: Result[];
  titles: Titles;
  gameLink: GameLink;
}) {
  return (
    <ul class="plain past">
      {results.map((result) => (
        <Line key={result.id} href={gameLink(result.id)}>
          <span class="row">
            <b>{dayInWords(result.day)}</b>
            <small>
              {result.title && (
                <>
                  <bdi>{result.title}</bdi> ·{" "}
                </>
              )}
              {titles[result.rules]}
            </small>
            {marksOf(result).map((mark) => (
              <span class="badge">{mark}</span>
            ))}
          </span>
          <Scores result={result} />
        </Line>
      ))}
    </ul>
  );
}
