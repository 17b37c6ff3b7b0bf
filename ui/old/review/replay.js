/** A player's game again, one decision at a time. */

import { drawBoard, markMove, moment, moveLine } from "../coach/board.js";
import { adviserLink } from "../coach/positions.js";
import { dice } from "../shared/dice.js";
import { element, find, setAttributes } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { KIND_LABELS, VISIBLE_COST } from "./verdict.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Decision, SeatReview } from "./verdict.js" */

/** What "Next mistake" stops at. */
const NOTABLE_COST = 1;

/** @type {HTMLSelectElement} */
const who = find("#replay select");
/** @type {HTMLInputElement} */
const slider = find("#replay input");

/** @param {Pick<Decision, "played" | "better">} decision */
export const costOf = ({ better, played }) => better.expected - played.expected;

/** Her decisions, each with its whole sheet. @param {SeatReview} seat @returns {Decision[]} */
function decisionsOf({ decisions }) {
  let sheet = {};
  return decisions.map(({ written, ...rest }) => ({ ...rest, sheet: (sheet = { ...sheet, ...written }) }));
}

/** The dice and the cost, her move, and the better one. @param {Kit} kit @param {Decision} decision */
export function account(kit, decision) {
  const { played, better, kind } = decision;
  const isFault = Boolean(kind) && kind !== "gamble";
  const cost = costOf(decision);
  const remark = element(
    "span",
    { class: "remark" },
    element("small", {}, kind ? KIND_LABELS[kind] : _("Best choice")),
    " ",
    Boolean(kind) && element("b", { class: isFault && "loss" }, number(-cost, cost < VISIBLE_COST ? 3 : 1)),
  );
  return [
    element("span", { class: "thrown" }, dice([...decision.dice].sort()), remark),
    moveLine(kit, _("Played"), played, !isFault),
    ...(kind ? [moveLine(kit, isFault ? _("Better") : _("Safer"), better, isFault)] : []),
  ];
}

/** Returns what shows one decision of a seat. @param {Kit} kit @param {SeatReview[]} seats @param {number} first */
export function mountReplay(kit, seats, first) {
  const games = seats.map(decisionsOf);
  const hers = () => games[Number(who.value)];
  const nextMistake = () =>
    hers().findIndex(
      (each, at) => at > slider.valueAsNumber && each.kind !== "gamble" && costOf(each) >= NOTABLE_COST,
    );

  /** @param {number} at */
  function show(at) {
    const decision = hers()[at];
    if (!decision) return;
    const when = moment(kit, decision);
    setAttributes(slider, { max: hers().length - 1, "aria-valuetext": when });
    slider.valueAsNumber = at;
    const board = drawBoard(kit, decision.sheet);
    markMove(board, decision.played, "played");
    markMove(board, decision.better, "best");
    const luck = (decision.luck > 0 ? "+" : "") + number(decision.luck, 1);
    const figures = _("Luck of this throw: {luck}. Expected total: {total}.", {
      luck,
      total: number(decision.played.expected),
    });
    find("#decision").replaceChildren(
      element("b", {}, when),
      ...account(kit, decision),
      element("small", {}, figures),
    );
    find("#position").replaceChildren(board, adviserLink(kit, decision));
    // Disabling the button under the focus would lose a keyboard user's place.
    const ends = {
      "#previous": !at,
      "#following": at === hers().length - 1,
      "#next-mistake": nextMistake() < 0,
    };
    for (const [id, ended] of Object.entries(ends))
      setAttributes(find(id), { "aria-disabled": String(ended) });
    // Back from the adviser, she is where she was.
    clearTimeout(noting);
    noting = setTimeout(() => history.replaceState([who.value, at], ""), 200);
  }

  let noting = 0;
  const offered = seats.flatMap(({ name }, seat) =>
    games[seat].length ? [element("option", { value: seat }, name)] : [],
  );
  const [seat, at] = history.state ?? [games[first].length ? first : offered[0]?.value, 0];
  who.append(...offered);
  who.hidden = offered.length < 2;
  find("#replay").hidden = !offered.length;
  who.addEventListener("change", () => show(0));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  find("#previous").addEventListener("click", () => show(slider.valueAsNumber - 1));
  find("#following").addEventListener("click", () => show(slider.valueAsNumber + 1));
  find("#next-mistake").addEventListener("click", () => show(nextMistake()));
  who.value = String(seat);
  show(at);

  return (/** @type {number} */ seat, /** @type {Decision} */ { turn, throw: throws, announced }) => {
    who.value = String(seat);
    show(
      hers().findIndex((each) => each.turn === turn && each.throw === throws && each.announced === announced),
    );
    find("#replay").scrollIntoView();
    slider.focus({ preventScroll: true });
  };
}
