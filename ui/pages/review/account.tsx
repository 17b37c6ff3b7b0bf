/** One decision: the dice and the cost, her move, the better one, and what sets them apart. */

import { useAnalysis } from "../../lib/coach/analysis.ts";
import { compare, explainBest } from "../../lib/coach/explain.ts";
import { isMistake } from "../../lib/coach/finished-games.ts";
import { MoveLine } from "../../lib/coach/move-words.tsx";
import { costOf, findMove, VISIBLE_COST } from "../../lib/coach/moves.ts";
import { Dice } from "../../lib/dice.tsx";
import { _, number } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import type { Analysis, Decision } from "../../solver/types.js";

export const KIND_LABELS = {
  hold: _("Wrong hold"),
  box: _("Wasted box"),
  sec: _("Sec missed"),
  bonus: _("Bonus neglected"),
  announce: _("Announcement"),
  gamble: _("A right gamble"),
};

function reasons(kit: Kit, analysis: Analysis, decision: Decision) {
  const played = findMove(analysis.options, decision.played);
  if (played && isMistake(decision)) return compare(kit, analysis, played);
  if (decision.kind) return { played: _("It gives up points for a better chance to win."), better: "" };
  return { played: played === analysis.options[0] ? explainBest(kit, analysis) : "", better: "" };
}

export function Account({ kit, decision }: { kit: Kit; decision: Decision }) {
  const { played, better, kind, dice } = decision;
  const analysis = useAnalysis(kit, decision);
  const why = analysis && reasons(kit, analysis, decision);
  const isFault = isMistake(decision);
  const cost = costOf(decision);
  return (
    <>
      <span class="thrown">
        <Dice faces={[...dice].sort()} />
        <span class="remark">
          <small>{kind ? KIND_LABELS[kind] : _("Best choice")}</small>{" "}
          {kind && <b class={isFault ? "loss" : undefined}>{number(-cost, cost < VISIBLE_COST ? 3 : 1)}</b>}
        </span>
      </span>
      <MoveLine kit={kit} label={_("Played")} move={played} why={why?.played} isBest={!isFault} />
      {kind && (
        <MoveLine
          kit={kit}
          label={isFault ? _("Better") : _("Safer")}
          move={better}
          why={why?.better}
          isBest={isFault}
        />
      )}
    </>
  );
}
