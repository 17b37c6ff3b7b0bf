/** The tutor: it works out a hint at each throw, keeps it to itself, and speaks only before a blunder. */

import { compare } from "../../../lib/coach/explain.ts";
import { MoveName } from "../../../lib/coach/move-words.tsx";
import { costOf, findMove, type Move } from "../../../lib/coach/moves.ts";
import { ask } from "../../../lib/dialog.tsx";
import { _, number, percent } from "../../../lib/i18n.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { thinkerOf } from "../../../lib/thinking.ts";
import { toast } from "../../../lib/toast.tsx";
import type { AnalysedOption, Analysis } from "../../../solver/types.js";
import type { Fields } from "../pending.ts";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";
import { adviceFor, markAsHinted } from "./advice.ts";
import { showHint } from "./hint.tsx";

const BLUNDER_POINTS = 4;
const BLUNDER_CHANCE = 0.1;
/** A longer wait stops the clock, and is explained. */
const UNNOTICED_MS = 300;

type Answer = "think" | "show" | "insist";

let isWarm = false;
let isChecking = false;
let hasSaidItIsLearning = false;

/** So that its answer is ready before she moves. */
export function thinkAhead(seat: Seat) {
  if (seat.throws) adviceFor(seat).catch(ignoreRefusal);
  else if (!isWarm) thinkerOf(table.kit.data).warm().catch(ignoreRefusal);
  isWarm = true;
}

function moveOf(action: string, { dice }: Seat, { box = "", hold = [] }: Fields): Move | undefined {
  if (action === "throw") return { keep: hold.map((position) => dice[position]) };
  if (action === "write") return { write: box };
  return action === "announce" ? { announce: box } : undefined;
}

/** What a move would cost, if that is worth stopping her for. */
function warning(played: AnalysedOption, better: AnalysedOption) {
  const [chance, most] = [played.chance ?? 0, better.chance ?? 0];
  if (most - chance >= BLUNDER_CHANCE)
    return _("Your chance of winning would fall from {best} to {chance}.", {
      best: percent(most),
      chance: percent(chance),
    });
  const cost = costOf({ played, better });
  return cost >= BLUNDER_POINTS ? _("On average, that would cost you {n} points.", { n: number(cost) }) : "";
}

/** Her clock must not run behind a dialog. It starts afresh when the table resumes. */
async function withClockStopped<Result>(talk: () => Promise<Result>) {
  const mustPause = Boolean(table.state.settings.clock_s) && table.may("pause");
  table.tutorAsking.value = true;
  const pausing = mustPause && table.send("pause");
  try {
    return await talk();
  } finally {
    if (await pausing) await table.send("resume");
    table.tutorAsking.value = false;
  }
}

function InsistButton({ onClick }: { onClick: () => void }) {
  return (
    <button id="insist" type="button" class="button" onClick={onClick}>
      {_("Play it anyway")}
    </button>
  );
}

/** Resolves to "ready" once the advice has come, unless she will not wait. */
function waitFor(advice: Promise<unknown>) {
  return ask<Answer | "ready">("prompt", _("Tutor"), (answer) => {
    advice.then(() => answer("ready"));
    return (
      <>
        <p role="status">{_("The tutor is checking this move…")}</p>
        <InsistButton onClick={() => answer("insist")} />
      </>
    );
  });
}

function doubt(analysis: Analysis, played: AnalysedOption, cost: string) {
  return ask<Answer>("prompt", _("Are you sure?"), (answer) => (
    <>
      <p class="doubted">
        <b>
          <MoveName kit={table.kit} move={played} />
        </b>{" "}
        <small>{compare(table.kit, analysis, played).played}</small>
      </p>
      <p>{cost}</p>
      <button id="think" type="button" class="button primary" autofocus onClick={() => answer("think")}>
        {_("Think again")}
      </button>
      <div class="links">
        <button id="show-me" type="button" class="button" onClick={() => answer("show")}>
          {_("Show me")}
        </button>
        <InsistButton onClick={() => answer("insist")} />
      </div>
    </>
  ));
}

/** Whether advice may judge her, and the game is marked for it. If not, she is told why. */
async function mayJudge(seat: Seat, analysis: Analysis | undefined) {
  if (analysis?.approximate) {
    if (!hasSaidItIsLearning) toast(_("The tutor has not learnt these rules yet, so it says nothing."));
    hasSaidItIsLearning = true;
    return false;
  }
  if (analysis && (await markAsHinted(seat))) return true;
  toast(_("The tutor could not check this move."));
  return false;
}

async function check(seat: Seat, move: Move): Promise<Answer | null> {
  const advice = adviceFor(seat).catch((error) => void ignoreRefusal(error));
  const late = new Promise<"late">((resolve) => setTimeout(resolve, UNNOTICED_MS, "late"));
  const isLate = (await Promise.race([advice, late])) === "late";
  // A paused game cannot be marked, so the wait and the question each stop the clock.
  const waited = isLate ? await withClockStopped(() => waitFor(advice)) : "ready";
  if (waited !== "ready") return waited;
  const analysis = await advice;
  if (!(await mayJudge(seat, analysis)) || !analysis) return "insist";
  const played = findMove(analysis.options, move);
  const cost = played && warning(played, analysis.options[0]);
  return cost ? withClockStopped(() => doubt(analysis, played, cost)) : "insist";
}

/** Whether a command may go ahead. Moves that come while the tutor checks another are dropped. */
export async function tutorAllows(action: string, asker: Seat, more: Fields) {
  // An announcement may have gone in since she tapped.
  const seat = table.seatOf(asker.player) ?? asker;
  const move = moveOf(action, seat, more);
  if (!move || isChecking) return !move;
  isChecking = true;
  try {
    const answer = await check(seat, move);
    // An announcement that she takes back must first be forgotten.
    if (answer === "show") setTimeout(showHint);
    return answer === "insist";
  } finally {
    isChecking = false;
  }
}
