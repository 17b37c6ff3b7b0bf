/** Time on the screen: the fuse, the countdown and the pace. The game alone keeps the deadlines. */

import { element, find, findAll, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { feel } from "./feedback.js";
import { QUEENS_S, duration, seconds, secondsPerTurn } from "./pace.js";

/** @import { Table } from "./table.js" */

const TICK_MS = 100;
const HURRY_S = 3;
/** The server takes a longer silence for a meal, and leaves it out of the pace. */
const LONGEST_COUNTED_WAIT_MS = 120_000;

/** @param {Table} table @param {number} sinceMs */
function showPace(table, sinceMs) {
  const { seats, active, elapsed_ms, status } = table.state;
  const elapsed = duration(elapsed_ms + (active.length ? Math.min(sinceMs, LONGEST_COUNTED_WAIT_MS) : 0));
  findAll("#sheets > .sheet").forEach((sheet, index) => {
    const pace = secondsPerTurn([seats[index]]);
    const corner = find(".corner", sheet);
    const text = [status === "playing" && elapsed, pace !== null && seconds(pace)]
      .filter(Boolean)
      .join(" · ");
    rebuild(corner, text, () => [
      element("b", {}, text),
      element("small", {}, _("queens: {n} s/turn", { n: QUEENS_S })),
    ]);
    setAttributes(corner, { "data-tone": pace !== null && pace <= QUEENS_S && "won" });
  });
}

/** @param {Table} table */
export function mountClock(table) {
  const fuse = find("#fuse");
  const curtain = find("#curtain");
  /** The last whole second that was sounded. @type {number | null} */
  let sounded = null;

  function tick() {
    const { state, thrower } = table;
    const allowanceMs = state.allowance_ms ?? 1;
    const sinceMs = performance.now() - table.receivedAt;
    const playing = state.status === "playing";
    const countdown =
      state.countdown_ms === null ? null : Math.max(1, Math.ceil((state.countdown_ms - sinceMs) / 900));
    setText(curtain, state.paused ? _("Paused") : (countdown ?? ""));
    setAttributes(curtain, { hidden: !playing || !curtain.textContent, "data-counting": !state.paused });
    showPace(table, sinceMs);

    const leftMs = playing && thrower.clock_ms !== null ? Math.max(0, thrower.clock_ms - sinceMs) : null;
    const left = leftMs === null ? null : Math.ceil(leftMs / 1000);
    const hurry = left !== null && left <= Math.min(HURRY_S, allowanceMs / 2000);
    setAttributes(fuse, { hidden: left === null, "data-hurry": hurry });
    setAttributes(find("#game"), { "data-alarm": hurry && table.owns(thrower) });
    setText(find("b", fuse), left ?? "");
    find("i", fuse).style.scale = `${(leftMs ?? 0) / allowanceMs} 1`;
    if (hurry && left !== sounded) {
      if (left === 0 && table.realDice) feel("ring");
      else if (table.owns(thrower)) feel("tick");
    }
    sounded = left;
  }

  /** @type {number | undefined} */
  let timer;
  table.on("change", () => {
    if (table.state.status === "lobby") return;
    tick();
    clearInterval(timer);
    if (table.state.status === "playing")
      timer = setInterval(tick, table.state.settings.clock_s ? TICK_MS : 5 * TICK_MS);
  });
}
