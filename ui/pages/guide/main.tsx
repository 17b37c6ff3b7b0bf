/** The strategy guide: rules of thumb for the four-column game, each with its measured worth. */

import { useEffect } from "preact/hooks";
import { Dice } from "../../lib/dice.tsx";
import { Frame } from "../../lib/frame.tsx";
import { _, ngettext, number } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { pageAddress } from "../../lib/places.ts";
import figures from "./figures.json";
import { AFTER_THE_LAST_THROW, type RuleOfThumb, WHILE_THROWING } from "./rules-of-thumb.ts";
import "./guide.css";

function Rule({ rule, place }: { rule: RuleOfThumb; place: number }) {
  const { id, dice, used, title, text } = rule;
  const isAskedFor = location.hash === `#${id}`;
  return (
    <li id={id} class={isAskedFor ? "asked-for" : undefined}>
      <h3>
        <span class="place">{place}</span>
        {title}
      </h3>
      <p>{text}</p>
      <div class="row spread">
        <span class="example">
          {used > 0 && <Dice faces={dice.slice(0, used)} />}
          {used < dice.length && (
            <span class="spare">
              <Dice faces={dice.slice(used)} />
            </span>
          )}
        </span>
        <span class="badge">
          {ngettext("Worth {n} point a game", "Worth {n} points a game", figures.worths[id])}
        </span>
      </div>
    </li>
  );
}

function Part({ title, rules, first }: { title: string; rules: RuleOfThumb[]; first: number }) {
  return (
    <section class="card">
      <h2>{title}</h2>
      <ol class="plain thumbs">
        {rules.map((rule, index) => (
          <Rule rule={rule} place={first + index} />
        ))}
      </ol>
    </section>
  );
}

function Guide() {
  // The browser looked for the fragment's rule before it was drawn.
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  return (
    <>
      <h1>{_("How to win")}</h1>
      <p>
        {_(
          "Eleven rules of thumb for the four-column game, drawn from the Queen's play. Take the first one that applies.",
        )}
      </p>
      <Part title={_("After each throw")} rules={WHILE_THROWING} first={1} />
      <Part
        title={_("After the last throw")}
        rules={AFTER_THE_LAST_THROW}
        first={WHILE_THROWING.length + 1}
      />
      <section id="proof" class="card">
        <h2>{_("Does it work?")}</h2>
        <p>
          {_(
            "A bot that knows only this page averages {guide} points at the queens' Yam. The Novice makes {novice}, the Regular {regular}, the Expert {expert} and the Queen {queen}.",
            figures.means,
          )}
        </p>
        <p class="muted">
          {_(
            "A rule's worth is what that bot loses when it forgets that rule alone, over {games} games, with the luck taken off.",
            { games: number(figures.games) },
          )}
        </p>
        <a id="try" class="button primary" href={`${pageAddress("")}#rules=reines&bots=regular`}>
          {_("Try them against the Regular")}
        </a>
      </section>
    </>
  );
}

show(
  <Frame title={_("How to win")} section="rules" width="medium">
    <Guide />
  </Frame>,
);
