/** One puzzle: she holds dice, writes a box or announces one, as at the table. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { boxName } from "../../lib/box-names.ts";
import { compare, explainBest } from "../../lib/coach/explain.ts";
import { pointsText } from "../../lib/coach/explain-write.ts";
import { AdviserLink, describeMoment, MoveLine } from "../../lib/coach/move-words.tsx";
import { costOf, findMove, isSameMove } from "../../lib/coach/moves.ts";
import { PositionSheet } from "../../lib/coach/study.tsx";
import { Die, tapsOnDice } from "../../lib/dice.tsx";
import { _, ngettext } from "../../lib/i18n.ts";
import type { AnalysedOption } from "../../solver/types.js";
import { answer, askNext, isGoodEnough, play, type Question } from "./state.ts";

function Outcome({ question, played }: { question: Question; played: AnalysedOption }) {
  const { kit, analysis, puzzle } = question;
  const notice = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => notice.current?.focus(), []);
  const [better] = analysis.options;
  const isSolved = isGoodEnough(analysis, played);
  const earlier = findMove(analysis.options, puzzle.played);
  const showsEarlier = earlier && !isSameMove(earlier, played);
  // Once she has it right, the move to learn from is the one that she made in the game.
  const mistake = isSolved ? earlier : played;
  const why = mistake ? compare(kit, analysis, mistake) : { played: "", better: explainBest(kit, analysis) };
  const cost = pointsText(costOf({ played, better }), { decimals: 1 });
  return (
    <>
      <p id="outcome" ref={notice} class={`notice ${isSolved ? "success" : "error"}`} tabIndex={-1}>
        {isSolved
          ? _("Well played!")
          : _("Not yet: that loses {cost} on average. This one will come back.", { cost })}
      </p>
      {played !== better && (
        <MoveLine
          kit={kit}
          label={_("Played")}
          move={played}
          why={isSolved ? "" : why.played}
          isBest={isSolved}
        />
      )}
      <MoveLine
        kit={kit}
        label={played === better ? _("Played") : _("Better")}
        move={better}
        why={why.better}
        isBest
      />
      {showsEarlier && (
        <MoveLine kit={kit} label={_("Earlier")} move={earlier} why={isSolved ? why.played : ""} />
      )}
      <div class="links">
        <AdviserLink kit={kit} position={puzzle.position} />
        <button id="next" type="button" class="button primary" onClick={askNext}>
          {_("Continue")}
        </button>
      </div>
    </>
  );
}

function useHeldDice(faces: number[]) {
  const [held, setHeld] = useState<number[]>([]);
  const [onTap] = useState(() =>
    tapsOnDice((at, along) =>
      setHeld((before) =>
        before.includes(at) ? before.filter((other) => other !== at) : [...before, at, ...along],
      ),
    ),
  );
  return { held, tap: (at: number) => onTap(faces, held, at, performance.now()) };
}

export function Puzzle({ question }: { question: Question }) {
  const { kit, analysis, puzzle } = question;
  const { options } = analysis;
  const { position, name, turn } = puzzle;
  const faces = [...position.dice].sort();
  const { held, tap } = useHeldDice(faces);
  const [isAnnouncing, setAnnouncing] = useState(false);
  const played = answer.value;
  const mayThrow = options.some((option) => "keep" in option);
  const hold = findMove(options, { keep: held.map((at) => faces[at]) });
  const thrown = faces.length - held.length;
  const task = mayThrow ? _("Hold dice and throw again, or tap a box.") : _("Tap a box.");

  function drawOpenBox(box: string) {
    const option = findMove(options, isAnnouncing ? { announce: box } : { write: box });
    if (!option) return <span class="box" data-box={box} />;
    const text = "write" in option ? option.points : "?";
    return (
      <button
        type="button"
        class="box"
        data-box={box}
        data-offer={text ? "score" : "zero"}
        aria-label={`${boxName(kit, box)}, ${text}`}
        onClick={() => play(question, option)}
      >
        {text}
      </button>
    );
  }

  return (
    <div id="puzzle" class="study">
      <section class="card">
        <small id="moment">
          {[name, kit.words.title, describeMoment(kit, { ...position, turn })].join(" · ")}
        </small>
        <fieldset id="felt" class="felt" aria-label={_("Dice")} data-repeats>
          {faces.map((face, at) => (
            <button
              type="button"
              aria-label={String(face)}
              aria-pressed={held.includes(at)}
              disabled={!mayThrow || Boolean(played)}
              onClick={() => tap(at)}
            >
              <Die face={face} />
            </button>
          ))}
        </fieldset>
        <p id="task" role="status">
          {!played && (isAnnouncing ? _("Tap the box to announce.") : task)}
        </p>
        <div id="moves">
          {played ? (
            <Outcome question={question} played={played} />
          ) : (
            <div class="links">
              {mayThrow && (
                <button
                  id="rethrow"
                  type="button"
                  class="button primary"
                  disabled={!hold}
                  onClick={() => hold && play(question, hold)}
                >
                  {thrown ? ngettext("Throw {n} die", "Throw {n} dice", thrown) : _("Pick a box")}
                </button>
              )}
              {options.some((option) => "announce" in option) && (
                <button
                  id="announce"
                  type="button"
                  class="button"
                  aria-pressed={isAnnouncing}
                  onClick={() => setAnnouncing(!isAnnouncing)}
                >
                  {_("Announce a box")}
                </button>
              )}
            </div>
          )}
        </div>
      </section>
      <div id="board">
        {played ? (
          <PositionSheet kit={kit} written={position.sheet} played={played} best={options[0]} />
        ) : (
          <PositionSheet kit={kit} written={position.sheet} drawOpenBox={drawOpenBox} />
        )}
      </div>
    </div>
  );
}
