/** The hint: the best move, on the dice or the box that it takes, and in words. */

import { batch, effect } from "@preact/signals";
import { holdFor } from "../../../engine/rules/dice.js";
import { compare, explainBest } from "../../../lib/coach/explain.ts";
import { AdviserLink, adviceNote, MoveName, price } from "../../../lib/coach/move-words.tsx";
import { findMove } from "../../../lib/coach/moves.ts";
import { _ } from "../../../lib/i18n.ts";
import { showRefusal } from "../../../lib/toast.tsx";
import type { AnalysedOption, Analysis } from "../../../solver/types.js";
import { prompt } from "../dialogs.tsx";
import { aimOf, sendAnnouncement } from "../play/announcing.ts";
import type { Seat } from "../state.ts";
import { type Marks, table } from "../table.ts";
import { adviceFor, markAsHinted, momentOf, positionAt } from "./advice.ts";
import { hintLine } from "./state.ts";

const MOVES_COMPARED = 3;

let stopWatching = () => {};

interface Hint {
  seat: Seat;
  analysis: Analysis;
  /** The faces that she was holding when she asked. */
  held: number[];
}

function Reasons({ seat, analysis, held }: Hint) {
  const { kit } = table;
  const [best] = analysis.options;
  const hers = held.length > 0 && findMove(analysis.options, { keep: held });
  const shown = new Set([...analysis.options.slice(0, MOVES_COMPARED), ...(hers ? [hers] : [])]);
  const line = (option: AnalysedOption) => (
    <li>
      <span>
        <MoveName kit={kit} move={option} />
      </span>
      <b>{price(option, analysis)}</b>
      <small>{option === best ? explainBest(kit, analysis) : compare(kit, analysis, option).played}</small>
    </li>
  );
  return (
    <>
      <ol class="plain reasons">{[...shown].map(line)}</ol>
      <small>{adviceNote(analysis)}</small>
      <AdviserLink kit={kit} position={positionAt(seat)} />
    </>
  );
}

function HintLine(hint: Hint) {
  return (
    <button id="advice" type="button" onClick={() => prompt(_("Hint"), <Reasons {...hint} />)}>
      <b id="best-move" role="status">
        <MoveName kit={table.kit} move={hint.analysis.options[0]} />
      </b>{" "}
      <u>{_("Why?")}</u>
    </button>
  );
}

function marksFor({ player, dice }: Seat, best: AnalysedOption): Marks {
  if ("keep" in best) return { player, boxes: {}, dice: holdFor(dice, best.keep) };
  if ("write" in best) return { player, boxes: { [best.write]: "best" } };
  return { player, boxes: {}, announcements: { [best.announce]: "best" } };
}

function hide() {
  stopWatching();
  batch(() => {
    hintLine.value = null;
    table.marks.value = null;
  });
}

function isStale(seat: Seat) {
  const { onTurn } = table;
  return !onTurn || momentOf(onTurn) !== momentOf(seat) || aimOf(onTurn) !== (seat.announced ?? undefined);
}

export async function showHint() {
  if (table.onTurn) await sendAnnouncement(table.onTurn);
  const seat = table.onTurn;
  const analysis = seat?.throws && (await adviceFor(seat).catch(showRefusal));
  if (!analysis || isStale(seat) || !(await markAsHinted(seat)) || isStale(seat)) return;
  stopWatching();
  const [best] = analysis.options;
  const held = table.held(seat).map((position) => seat.dice[position]);
  batch(() => {
    table.view(seat);
    // The big button then makes the best move.
    if ("keep" in best) table.hold(seat, holdFor(seat.dice, best.keep));
    hintLine.value = <HintLine seat={seat} analysis={analysis} held={held} />;
    table.marks.value = marksFor(seat, best);
  });
  stopWatching = effect(() => {
    if (isStale(seat)) hide();
  });
}
