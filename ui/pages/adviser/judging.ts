/** What the rules and the solver say of what she has entered. */

import { useEffect, useState } from "preact/hooks";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { Sheet } from "../../engine/rules/sheet.js";
import { Solitaire } from "../../engine/rules/solitaire.js";
import { analyse } from "../../lib/coach/analysis.ts";
import { DICE } from "../../lib/coach/moves.ts";
import type { Kit } from "../../lib/kit.ts";
import { type Refusal, worded } from "../../lib/refusals.ts";
import type { Analysis } from "../../solver/types.js";
import type { Entered } from "./notebook.ts";

export interface Judged {
  entered: Entered;
  sheet?: Sheet;
  /** Once all five dice are in. */
  turn?: Solitaire;
  refusal?: Refusal;
}

/** An impossible sheet is kept, since copying Montée from the top passes through some. */
export function judge(kit: Kit, entered: Entered): Judged {
  const { dice, throw: throws, sec, announced } = entered;
  // Boxes that an edit of the rules has removed stay stored, in case they come back.
  const written = Object.entries(entered.sheet).filter(
    ([key]) => kit.boxes.has(key) || (key === "extra_yams" && kit.layout.extra_yam),
  );
  let sheet: Sheet | undefined;
  try {
    sheet = Sheet.of(new RuleSet(kit.data), Object.fromEntries(written));
    if (dice.length < DICE || sheet.finished) return { entered, sheet };
    return { entered, sheet, turn: Solitaire.at(sheet, [...dice], throws, sec, announced) };
  } catch (error) {
    return { entered, sheet, refusal: worded(error, kit) };
  }
}

interface Answer {
  analysis?: Analysis;
  refusal?: Refusal;
}

/** An answer that comes after a newer change is dropped. */
export function useAdvice(kit: Kit, judged: Judged) {
  const [known, setKnown] = useState<Answer & { judged: Judged }>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const { entered, turn } = judged;
    if (!turn) return;
    const position = { ...entered, sheet: turn.sheet.toObject(), sec: turn.sec };
    analyse(kit, position, { target: entered.target }).then(
      (analysis) => setKnown({ judged, analysis }),
      (error) => setKnown({ judged, refusal: worded(error, kit) }),
    );
  }, [judged, tries]);
  const answer: Answer = known?.judged === judged ? known : {};
  return { ...answer, askAgain: () => setTries(tries + 1) };
}
