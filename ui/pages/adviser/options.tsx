/** The advice: each move with its cost, and why. Tapping one plays it. */

import { useState } from "preact/hooks";
import { compare, explainBest } from "../../lib/coach/explain.ts";
import { adviceNote, MoveName, price } from "../../lib/coach/move-words.tsx";
import { _, ngettext } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import type { AnalysedOption, Analysis } from "../../solver/types.js";

const SHOWN = 4;

interface Props {
  kit: Kit;
  analysis: Analysis;
  target?: number | null;
  onPlay: (option: AnalysedOption) => void;
}

export function Options({ kit, analysis, target, onPlay }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const { options, exact, approximate } = analysis;
  const [best] = options;
  // The best of each kind is always in view, however far apart.
  const leaders = ["keep", "write", "announce"].map((kind) => options.find((option) => kind in option));
  const first = options.filter((option, rank) => rank < SHOWN || leaders.includes(option));
  const others = options.filter((option) => !first.includes(option));
  const line = (option: AnalysedOption) => (
    <li>
      <button
        type="button"
        class={option === best ? "button primary" : "button"}
        onClick={() => onPlay(option)}
      >
        <span>
          <MoveName kit={kit} move={option} />
        </span>{" "}
        <b class="cost">{price(option, analysis)}</b>{" "}
        <small>{option === best ? explainBest(kit, analysis) : compare(kit, analysis, option).played}</small>
      </button>
    </li>
  );
  return (
    <div id="advice">
      <ol id="best" class="plain options">
        {first.map(line)}
      </ol>
      {others.length > 0 && (
        <details id="more" onToggle={(event) => setShowsAll(event.currentTarget.open)}>
          <summary>{ngettext("{n} other choice", "{n} other choices", others.length)}</summary>
          {showsAll && <ol class="plain options">{others.map(line)}</ol>}
        </details>
      )}
      <p>
        <span id="method" class="badge">
          {exact ? _("Exact") : approximate ? _("Approximate") : _("Estimate")}
        </span>{" "}
        <small id="note">{adviceNote(analysis, target)}</small>
      </p>
    </div>
  );
}
