/** The hint: the best holds and boxes, with the points that each would cost. */

import { dice } from "../shared/dice.js";
import { button, element, find, setAttributes } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";
import { openDialog } from "./dialogs.js";

/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @import { Advice, Option } from "../shared/options.js" */

const SHOWN_OF_EACH_KIND = 3;

/** @type {HTMLDialogElement} */
const dialog = find("#advice");

/**
 * The positions of these faces among the dice.
 * @param {number[]} faces
 * @param {number[]} thrown
 */
function positionsOf(faces, thrown) {
  /** @type {number[]} */
  const positions = [];
  for (const face of faces)
    positions.push(thrown.findIndex((shown, at) => shown === face && !positions.includes(at)));
  return positions;
}

/** @param {Table} table @param {Seat} seat @param {Option} option @param {number} cost */
function optionLine(table, seat, option, cost) {
  const { keep, write, points } = { keep: undefined, write: "", points: 0, ...option };
  const follow = () => {
    dialog.close();
    if (keep) table.hold(seat, positionsOf(keep, seat.dice));
    else table.play("write", seat, { box: write });
  };
  const holding = keep?.length ? [_("Hold"), " ", dice(keep)] : [_("Throw all five")];
  const what = keep ? holding : [_("{box}: write {n}", { box: table.kit.label(write), n: points })];
  const price = element("b", {}, cost ? number(-cost, cost < 0.05 ? 2 : 1) : _("best"));
  return button({ class: cost ? "button" : "button primary" }, follow, element("span", {}, ...what), price);
}

/** @param {Table} table @param {Seat} seat @param {Advice} advice */
function show(table, seat, { exact, options }) {
  const best = options[0].expected;
  const holds = options.filter((option) => "keep" in option).slice(0, SHOWN_OF_EACH_KIND);
  const boxes = options.filter((option) => "write" in option).slice(0, SHOWN_OF_EACH_KIND);
  const shown = options.filter((option) => [...holds, ...boxes].includes(option));
  const total = exact
    ? _("Expected final total: {n}.", { n: number(best, 1) })
    : _("Expected final total: about {n}.", { n: number(best) });
  find(".stack", dialog).replaceChildren(
    ...shown.map((option) => optionLine(table, seat, option, best - option.expected)),
    element("small", {}, `${total} ${_("The other moves lose these points on average.")}`),
  );
  openDialog("advice");
}

/** @param {Table} table */
export function mountHint(table) {
  const bulb = find("#hint");
  /** The seat as it was when the hint was asked. @type {Seat | undefined} */
  let asker;
  const isStale = () => !asker || table.onTurn?.player !== asker.player || table.onTurn.step !== asker.step;

  bulb.addEventListener("click", async () => {
    if (bulb.hasAttribute("aria-busy") || !(asker = table.onTurn)) return;
    const seat = asker;
    setAttributes(bulb, { "aria-busy": "true" });
    const advice = await table.link.hint(table.numberOf(seat)).catch(showRefusal);
    setAttributes(bulb, { "aria-busy": null });
    if (advice && !isStale()) show(table, seat, advice);
  });

  table.on("change", () => {
    const offered = table.mine.some((seat) => table.may("hint", seat));
    setAttributes(bulb, { hidden: !offered, disabled: !table.onTurn?.throws });
    if (dialog.open && isStale()) dialog.close();
  });
}
