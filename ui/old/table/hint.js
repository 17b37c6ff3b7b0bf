/** The hint: the best holds, above the sheet, and the best boxes, on it. Each shows the points that it would lose. */

import { holdFor } from "../../engine/rules/dice.js";
import { dice } from "../shared/dice.js";
import { button, element, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, number, percent } from "../shared/i18n.js";
import { describeAim, price } from "../shared/options.js";
import { showRefusal } from "../shared/toast.js";
import { aimOf, sendAnnouncement } from "./announcing.js";
import { excuseIfSlow } from "./feedback.js";
import { turnsPlayed } from "./state.js";

/** @import { Advice, Option } from "../shared/options.js" */
/** @import { Seat } from "./state.js" */
/** @import { Table } from "./table.js" */

const HOLDS_SHOWN = 2;
const BOXES_SHOWN = 3;
/** From here on, the rivals' sheets may change what is best. */
const LAST_TURNS = 6;
const BEST = "★";

const panel = find("#advice");

/** @param {Table} table @param {Seat} seat @param {Option & {keep: number[]}} option @param {Option} best */
function holdButton(table, seat, option, best) {
  const { keep } = option;
  return button(
    { class: option === best ? "button primary" : "button", "data-repeats": true },
    () => table.hold(seat, holdFor(seat.dice, keep)),
    keep.length ? dice(keep) : element("span", {}, _("Rethrow all")),
    element("b", {}, option === best ? `${BEST} ${_("hold")}` : price(option, best) || BEST),
  );
}

/** The best move, or for a hold what it is going for. @param {Table} table @param {Option} best */
function headline({ kit }, best) {
  if ("keep" in best) return best.aims ? describeAim(kit, best.aims[0]) : "";
  return `${BEST} ${"write" in best ? kit.label(best.write) : _("Announce {box}", { box: kit.called(best.announce) })}`;
}

/** @param {Table} table @param {Seat} seat @param {Advice} advice */
function show(table, seat, advice) {
  const { exact, options } = advice;
  const [best] = options;
  const holds = options.filter((option) => "keep" in option).slice(0, HOLDS_SHOWN);
  const boxes = options.flatMap((option) => ("keep" in option ? [] : [option])).slice(0, BOXES_SHOWN);
  const n = exact ? number(best.expected, 1) : `≈\u00a0${number(best.expected)}`;
  setText(find("p b", panel), headline(table, best));
  setText(
    find("p span", panel),
    best.chance === undefined
      ? _("Total: {n}", { n })
      : _("To win: {chance}", { chance: percent(best.chance) }),
  );
  find("#why").onclick = async () => (await import("../coach/why.js")).showWhy(table.kit, seat, advice);
  find("div", panel).replaceChildren(...holds.map((option) => holdButton(table, seat, option, best)));
  for (const option of boxes) {
    const mark = (option !== best && price(option, best)) || BEST;
    const place = "write" in option ? `[data-box="${option.write}"]` : `[data-announce="${option.announce}"]`;
    const box = find(`[data-player="${seat.player}"] ${place}`);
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

/** Advice for a seat, which marks the game as hinted. @param {Table} table @param {Seat} seat */
export async function hintFor(table, seat) {
  const steady = await table.link.hint(table.numberOf(seat));
  const rivals = table.state.seats.filter((other) => other.player !== seat.player && !other.left);
  if (!rivals.length || table.kit.layout.boxes.length - turnsPlayed(seat) > LAST_TURNS) return steady;
  return (await import("../coach/to-win.js")).adviceToWin(table.kit, seat, rivals, steady);
}

/** @param {Table} table */
export function mountHint(table) {
  const bulb = find("#hint");
  /** The seat as it was when the hint was asked. @type {Seat | undefined} */
  let asker;
  const isStale = () =>
    !asker ||
    table.onTurn?.player !== asker.player ||
    table.onTurn.step !== asker.step ||
    aimOf(table.onTurn) !== (asker.announced ?? undefined);

  bulb.addEventListener("click", async () => {
    if (bulb.hasAttribute("aria-busy") || !table.onTurn) return;
    setAttributes(bulb, { "aria-busy": "true" });
    await sendAnnouncement(table, table.onTurn);
    const seat = (asker = table.onTurn);
    const excuse = excuseIfSlow();
    const advice = seat && (await hintFor(table, seat).catch(showRefusal));
    clearTimeout(excuse);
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
