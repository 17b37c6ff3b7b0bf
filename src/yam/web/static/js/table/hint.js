/** The hint: the best holds, above the sheet, and the best boxes, on it. Each shows the points that it would lose. */

import { dice } from "../shared/dice.js";
import { button, element, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { showRefusal } from "../shared/toast.js";

/** @import { Advice, Keep } from "../shared/options.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const SHOWN_OF_EACH_KIND = 3;
const BEST = "★";

const panel = find("#advice");

/** The positions of these faces among the dice. @param {number[]} faces @param {number[]} thrown */
function positionsOf(faces, thrown) {
  /** @type {number[]} */
  const positions = [];
  for (const face of faces)
    positions.push(thrown.findIndex((shown, at) => shown === face && !positions.includes(at)));
  return positions;
}

/** @param {number} cost */
function price(cost) {
  return cost ? number(-cost, cost < 0.05 ? 2 : 1) : BEST;
}

/** @param {Table} table @param {Seat} seat @param {Keep} option @param {number} cost */
function holdButton(table, seat, { keep }, cost) {
  return button(
    { class: cost ? "button" : "button primary", "data-repeats": true },
    () => table.hold(seat, positionsOf(keep, seat.dice)),
    keep.length ? dice(keep) : element("span", {}, _("Rethrow all")),
    element("b", {}, cost ? price(cost) : `${BEST} ${_("hold")}`),
  );
}

/** @param {Table} table @param {Seat} seat @param {Advice} advice */
function show(table, seat, { exact, options }) {
  const [best] = options;
  const holds = options.filter((option) => "keep" in option).slice(0, SHOWN_OF_EACH_KIND);
  const boxes = options.filter((option) => "write" in option).slice(0, SHOWN_OF_EACH_KIND);
  const n = exact ? number(best.expected, 1) : `≈\u00a0${number(best.expected)}`;
  const verdict = "write" in best ? `${BEST} ${table.kit.label(best.write)}` : "";
  setText(find("p b", panel), verdict);
  setText(find("p span", panel), _("Expected total: {n}", { n }));
  find("div", panel).replaceChildren(
    ...holds.map((option) => holdButton(table, seat, option, best.expected - option.expected)),
  );
  for (const { write, expected } of boxes) {
    const mark = price(best.expected - expected);
    const box = find(`[data-player="${seat.player}"] [data-box="${write}"]`);
    setAttributes(box, { "data-advice": mark, "aria-description": mark === BEST ? _("best") : mark });
  }
  panel.hidden = false;
  table.view(seat);
}

function hide() {
  panel.hidden = true;
  for (const box of findAll("[data-advice]"))
    setAttributes(box, { "data-advice": null, "aria-description": null });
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
  find(".tool", panel).addEventListener("click", hide);

  table.on("change", () => {
    const offered = table.mine.some((seat) => table.may("hint", seat));
    setAttributes(bulb, { hidden: !offered, disabled: !table.onTurn?.throws });
    if (!panel.hidden && isStale()) hide();
  });
}
