/** The puzzles' page: each is asked once a visit, and those that she misses come back. */

import { gameToReview } from "../review/source.js";
import { button, element, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/i18n.js";
import { isSameMove } from "../shared/options.js";
import { worded } from "../shared/refusals.js";
import { markMove, moment, moveLine } from "./board.js";
import { collectPuzzles } from "./collect.js";
import { addPuzzles, deck, settle } from "./deck.js";
import { adviceOn, adviserLink, kitOf } from "./positions.js";
import { ask } from "./question.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Option } from "../shared/options.js" */
/** @import { Puzzle } from "./deck.js" */

/** A move that costs no more is as good as the best, for a person. */
const TOLERANCE = 0.5;
/** Refusals that no later try can lift. */
const FINAL = ["game_not_found", "game_not_over", "game_damaged", "review_needs_dice"];

/** @param {string} id */
function showOnly(id) {
  for (const part of findAll("#waiting, #puzzle, #done")) part.hidden = part.id !== id;
}

/** Review her latest games. Returns why some must wait, if they must. */
async function collect() {
  let reason = "";
  for (const { id, local } of deck().waiting) {
    try {
      const game = await gameToReview(id, local);
      collectPuzzles(id, game.kit, await game.review());
    } catch (error) {
      const { code, message } = worded(error);
      if (FINAL.includes(code)) addPuzzles(id, []);
      else reason = message;
    }
  }
  return reason;
}

/** @param {Kit} kit @param {Puzzle} puzzle @param {Option} played @param {Option[]} options @param {() => void} onward */
function judge(kit, puzzle, played, options, onward) {
  const [best] = options;
  const cost = best.expected - played.expected;
  const solved = cost <= TOLERANCE;
  settle(puzzle, solved);
  for (const control of findAll("#felt button, #board button"))
    setAttributes(control, { disabled: true, "data-offer": control.dataset.offer && "past" });
  markMove(find("#board"), played, "played");
  markMove(find("#board"), best, "best");
  const missed = _("Not yet: that loses {cost} on average. This one will come back.", {
    cost: number(cost, 1),
  });
  setText(find("#task"), "");
  const outcome = element(
    "p",
    { id: "outcome", class: `notice ${solved ? "success" : "error"}`, tabindex: -1 },
    solved ? _("Well played!") : missed,
  );
  const lines = [
    moveLine(kit, _("Played"), played, solved),
    ...(played === best ? [] : [moveLine(kit, _("Better"), best, true)]),
    ...(isSameMove(played, puzzle.played) ? [] : [moveLine(kit, _("Earlier"), puzzle.played, false)]),
  ];
  const next = button({ id: "next", class: "button primary" }, onward, _("Continue"));
  find("#moves").replaceChildren(
    outcome,
    ...lines,
    element("div", { class: "links" }, adviserLink(kit, puzzle.position), next),
  );
  outcome.focus();
}

/** @param {Puzzle} puzzle @param {string} count */
async function pose(puzzle, count) {
  const { position, name, turn } = puzzle;
  const kit = await kitOf(puzzle.rules);
  if (!kit) return settle(puzzle, true);
  const { options } = await adviceOn(kit, position);
  setText(find("#count"), count);
  setText(find("#moment"), [name, kit.words.title, moment(kit, { ...position, turn })].join(" · "));
  showOnly("puzzle");
  scrollTo(0, 0);
  await new Promise((resolve) =>
    ask(kit, position, options, (played) => judge(kit, puzzle, played, options, () => resolve(null))),
  );
}

let trouble = await collect();
const { puzzles } = deck();
try {
  for (const [at, puzzle] of puzzles.entries()) {
    showOnly("waiting");
    await pose(puzzle, `${at + 1}\u00a0/\u00a0${puzzles.length}`);
  }
} catch (error) {
  trouble = worded(error).message;
}
const left = deck().puzzles.length;
const none = puzzles.length
  ? _("All solved! Your next game may bring more.")
  : _("No puzzle for now. After each game, your worst decisions come back here.");
setText(find("#count"), "");
setText(
  find("#done p"),
  left
    ? ngettext(
        "{n} puzzle will come back until you get it right.",
        "{n} puzzles will come back until you get them right.",
        left,
      )
    : trouble
      ? ""
      : none,
);
setText(find("#done [role=alert]"), trouble);
find("#again").hidden = !left && !trouble;
showOnly("done");
