/** One player's part of a review. */

import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { describeMoment } from "../../lib/coach/move-words.tsx";
import { costOf, sum, VISIBLE_COST } from "../../lib/coach/moves.ts";
import { _, ngettext, number, signed } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import type { Decision, SeatReview } from "../../solver/types.js";
import { Account, KIND_LABELS } from "./account.tsx";
import type { Place } from "./replay.tsx";
import { PARTS, wholeKinds, wholeParts } from "./verdict.ts";

const GRADE_LABELS: Record<string, string> = {
  A: _("Worthy of the Queen"),
  B: _("As good as the Expert"),
  C: _("As good as the Regular"),
  D: _("As good as the Novice"),
  E: _("Still learning"),
};
const ALWAYS_SHOWN = ["expected", "luck", "mistakes"];
const PART_LABELS = {
  expected: _("Expected score"),
  luck: _("Luck"),
  mistakes: _("Mistakes"),
  skips: _("Skipped turns"),
  unplayed: _("Turns not played"),
  approximation: _("Approximation"),
};
const VERDICT_LABELS = {
  unlucky: _("Unlucky"),
  bad_faith: _("In bad faith"),
  lucky: _("Lucky"),
  ordinary: _("Ordinary luck"),
  left: _("Did not finish"),
};

function Line({ label, value, isChange }: { label: string; value: number; isChange?: boolean }) {
  const tone = isChange && value ? (value > 0 ? "gain" : "loss") : "";
  return (
    <tr>
      <th scope="row">{label}</th>
      <td class={`number ${tone}`}>{tone ? signed(value) : number(value)}</td>
    </tr>
  );
}

function MistakesByKind({ review }: { review: SeatReview }) {
  const lost = wholeKinds(review);
  const countOf = (kind: string) => review.decisions.filter((decision) => decision.kind === kind).length;
  return Object.entries(KIND_LABELS)
    .filter(([kind]) => lost[kind])
    .map(([kind, label]) => (
      <tr class="kind">
        <th scope="row">{`${label} (${countOf(kind)})`}</th>
        <td class="number">{number(lost[kind])}</td>
      </tr>
    ));
}

function Grade({ review: { grade, lost_per_decision: lost = 0 } }: { review: SeatReview }) {
  if (!grade) return null;
  return (
    <p class="grade" data-grade={grade}>
      <b>{grade}</b> <span>{GRADE_LABELS[grade]}</span>{" "}
      <small>{_("points lost per decision: {lost}", { lost: number(lost, 2) })}</small>
    </p>
  );
}

function Gambles({ decisions }: { decisions: Decision[] }) {
  const costs = decisions
    .filter(({ kind }) => kind === "gamble")
    .map(costOf)
    .filter((cost) => cost >= VISIBLE_COST);
  if (!costs.length) return null;
  return (
    <small class="gambles">
      {ngettext(
        "{n} right gamble: it gave up points ({cost}, counted with luck) for a better chance to win.",
        "{n} right gambles: they gave up points ({cost}, counted with luck) for a better chance to win.",
        costs.length,
        { cost: number(-sum(costs), 1) },
      )}
    </small>
  );
}

interface Props {
  kit: Kit;
  seats: SeatReview[];
  seat: number;
  decisions: Decision[];
  /** Where the replay is. */
  place: Signal<Place>;
}

/** Each takes the solver a moment to explain, so they are drawn only once she opens them. */
function WorstDecisions({ kit, seats, seat, decisions, place }: Props) {
  const [isOpen, setOpen] = useState(seats.length === 1);
  const { worst } = seats[seat];
  if (!worst.length) return <p class="muted">{_("No mistake worth a word.")}</p>;
  function replay({ turn, throw: throws, announced }: Decision) {
    const at = decisions.findIndex(
      (each) => each.turn === turn && each.throw === throws && each.announced === announced,
    );
    place.value = { seat, at, isJump: true };
  }
  const line = (mistake: Decision) => (
    <li>
      <button type="button" onClick={() => replay(mistake)}>
        <Account kit={kit} decision={mistake} />
        <small>
          {describeMoment(kit, mistake)} · <u>{_("see the sheet")}</u>
        </small>
      </button>
    </li>
  );
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{_("Worst decisions")}</summary>
      {isOpen && <ol class="plain mistakes">{worst.map(line)}</ol>}
    </details>
  );
}

export function PlayerCard(props: Props) {
  const { seats, seat, decisions } = props;
  const review = seats[seat];
  const everyones = seats.map(wholeParts);
  const shown = PARTS.filter((part) => ALWAYS_SHOWN.includes(part) || everyones.some((parts) => parts[part]));
  const remarks = [VERDICT_LABELS[review.verdict], ...(review.hinted ? [_("with hints")] : [])];
  return (
    <section class="card player" data-series={seat + 1}>
      <div class="row spread">
        <h2 class="name">{review.name}</h2>
        <span class={`badge ${review.verdict}`}>{remarks.join(" · ")}</span>
      </div>
      <Grade review={review} />
      <table class="data split">
        <tbody>
          {shown.map((part) => (
            <>
              <Line label={PART_LABELS[part]} value={everyones[seat][part]} isChange={part !== "expected"} />
              {part === "mistakes" && <MistakesByKind review={review} />}
            </>
          ))}
        </tbody>
        <tfoot>
          <Line label={_("Final score")} value={review.total} />
        </tfoot>
      </table>
      <Gambles decisions={decisions} />
      <WorstDecisions {...props} />
    </section>
  );
}
