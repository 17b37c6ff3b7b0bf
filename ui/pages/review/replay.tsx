/** A player's game again, one decision at a time. */

import type { Signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { isMistake } from "../../lib/coach/finished-games.ts";
import { AdviserLink, describeMoment } from "../../lib/coach/move-words.tsx";
import { costOf } from "../../lib/coach/moves.ts";
import { PositionSheet } from "../../lib/coach/study.tsx";
import { _, number } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import type { Decision, GameRecord } from "../../solver/types.js";
import { Account } from "./account.tsx";

export interface Place {
  seat: number;
  /** Among her decisions. */
  at: number;
  /** Whether she comes from elsewhere on the page. */
  isJump?: boolean;
}

/** What "Next mistake" stops at. */
const NOTABLE_COST = 1;
/** Safari refuses more than a few changes of the history a second. */
const NOTING_MS = 200;

/** Back from the adviser, she is where she was. Otherwise it is the first person who has played. */
export function firstPlace({ seats, events }: GameRecord, decisions: Decision[][]): Place {
  const { seat, at } = history.state ?? {};
  if (decisions[seat]?.[at]) return { seat, at };
  const bots = events.filter(({ type, bot }) => type === "join" && bot).map(({ player }) => player);
  const played = [...seats.keys()].filter((each) => decisions[each].length);
  return { seat: played.find((each) => !bots.includes(seats[each].player)) ?? played[0], at: 0 };
}

interface Props {
  kit: Kit;
  seats: { name: string }[];
  decisions: Decision[][];
  place: Signal<Place>;
}

export function Replay({ kit, seats, decisions, place }: Props) {
  const [card, slider] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const { seat, at, isJump } = place.value;
  const hers = decisions[seat];
  const decision = hers[at];
  const when = describeMoment(kit, decision);
  const nextMistake = hers.findIndex(
    (each, later) => later > at && isMistake(each) && costOf(each) >= NOTABLE_COST,
  );
  const choices = seats.flatMap(({ name }, each) =>
    decisions[each].length ? [<option value={each}>{name}</option>] : [],
  );

  useEffect(() => {
    if (isJump) {
      card.current?.scrollIntoView();
      slider.current?.focus({ preventScroll: true });
    }
    const noting = setTimeout(() => history.replaceState({ seat, at }, ""), NOTING_MS);
    return () => clearTimeout(noting);
  }, [place.value]);

  function goTo(other: Place) {
    if (decisions[other.seat][other.at]) place.value = other;
  }
  // Disabling the button under the focus would lose a keyboard user's place.
  const stepTo = (other: number) => ({
    "aria-disabled": !hers[other],
    onClick: () => goTo({ seat, at: other }),
  });

  return (
    <section id="replay" class="card" ref={card}>
      <div class="row spread">
        <h2>{_("Decision by decision")}</h2>
        {choices.length > 1 && (
          <select
            aria-label={_("Player")}
            value={seat}
            onChange={(event) => goTo({ seat: Number(event.currentTarget.value), at: 0 })}
          >
            {choices}
          </select>
        )}
      </div>
      <div class="study">
        <div class="stack">
          <div id="steps" data-repeats>
            <input
              ref={slider}
              type="range"
              min={0}
              max={hers.length - 1}
              value={at}
              aria-label={_("Decision by decision")}
              aria-valuetext={when}
              onInput={(event) => goTo({ seat, at: event.currentTarget.valueAsNumber })}
            />
            <button
              id="previous"
              class="button"
              type="button"
              aria-label={_("Previous decision")}
              {...stepTo(at - 1)}
            >
              ←
            </button>
            <button id="next-mistake" class="button" type="button" {...stepTo(nextMistake)}>
              {_("Next mistake")}
            </button>
            <button
              id="following"
              class="button"
              type="button"
              aria-label={_("Next decision")}
              {...stepTo(at + 1)}
            >
              →
            </button>
          </div>
          <div id="decision" aria-live="polite">
            <b>{when}</b>
            <Account kit={kit} decision={decision} />
            <small>
              {_("Luck of this throw: {luck}. Expected total: {total}.", {
                luck: (decision.luck > 0 ? "+" : "") + number(decision.luck, 1),
                total: number(decision.played.expected),
              })}
            </small>
          </div>
        </div>
        <div id="position" class="stack">
          <PositionSheet kit={kit} written={decision.sheet} played={decision.played} best={decision.better} />
          <AdviserLink kit={kit} position={decision} />
        </div>
      </div>
    </section>
  );
}
