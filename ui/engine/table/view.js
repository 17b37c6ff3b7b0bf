/** The state that the page sees. docs/programmers/api.md describes each key. */

import { asRefusal } from "../rules/errors.js";
import { pinned } from "../rules/order.js";
import { standings } from "./evening.js";
import { freeToPlay } from "./playing.js";
import { allowanceMs } from "./settings.js";
import { active, isOver, ranks, turnsBehind } from "./state.js";

/** @import { Solitaire } from "../rules/solitaire.js" */
/** @import { Clocks } from "./clock.js" */
/** @import { Table } from "./state.js" */

/**
 * @param {Table} table @param {Clocks} clocks @param {number} nowMs
 * @param {{id: string, next: string | null}} ids
 */
export function stateOf(table, clocks, nowMs, { id, next }) {
  return {
    seq: table.seq,
    status: table.status,
    active: active(table),
    id,
    code: null,
    watch: null,
    next,
    rules: table.rules.name,
    fingerprint: table.rules.fingerprint,
    bot_pace_ms: table.botPaceMs,
    knocks: [],
    settings: table.settings,
    allowance_ms: allowanceMs(table.settings) || null,
    commitment: table.commitment,
    seed: table.seed,
    paused: table.paused,
    countdown_ms: clocks.countdownAtMs === null ? null : Math.max(0, clocks.countdownAtMs - nowMs),
    started_ms: table.createdAtMs,
    elapsed_ms: table.elapsedMs,
    evening: { round: table.round, standings: standings(table) },
    recent: table.recent,
    seats: ranks(table).map((rank, number) => seatState(table, number, rank, clocks.leftMs(number, nowMs))),
  };
}

/** @param {Table} table @param {number} number @param {number | null} rank @param {number | null} clockMs */
function seatState(table, number, rank, clockMs) {
  const seat = table.seats[number];
  const { position } = seat;
  const { sheet } = position;
  const { lastBox } = sheet;
  const inPlay = !(isOver(table) || seat.left);
  const hasDice = inPlay && table.settings.dice === "app";
  const movable = Object.entries(seat.beforeWrite && inPlay ? seat.beforeWrite.legal : {});
  return {
    player: seat.player,
    name: seat.name,
    host: seat.host,
    bot: seat.bot,
    step: seat.step,
    dice: position.dice,
    throws: position.throws,
    hold: seat.hold,
    legal: hasDice ? position.legal : {},
    next_boxes: sheet.nextBoxes.map((box) => box.name),
    sec: position.sec,
    announced: position.announced,
    announceable: hasDice ? position.announceable : [],
    earns_extra: position.extraYam,
    can_throw: hasDice && position.canThrow,
    can_hold: hasDice && position.canHold,
    closed: inPlay ? closed(position) : [],
    closing: {
      all_five: hasDice ? position.closedByThrow(false) : [],
      holding: hasDice ? position.closedByThrow(true) : [],
    },
    movable: Object.fromEntries(movable.filter(([box]) => box !== lastBox)),
    sheet: sheet.written,
    extra_yams: sheet.extraYams,
    extra_boxes: seat.extraBoxes,
    last_box: lastBox,
    total: sheet.total,
    columns: sheet.columns,
    away: seat.away,
    late: seat.late,
    came_after_end: seat.cameAfterEnd,
    left: seat.left,
    finished: sheet.finished,
    played_ms: seat.playedMs,
    skips: seat.skips,
    breaks: seat.breaks,
    hinted: seat.hinted,
    salt: seat.salt,
    barred: barred(table, number),
    rank,
    absent: false,
    behind: turnsBehind(table, number),
    clock_ms: clockMs,
    ...(table.settings.dice === "real" && {
      choices: Object.fromEntries(inPlay ? sheet.nextBoxes.map((box) => [box.name, box.row.points]) : []),
      pinned: Object.fromEntries(pinned(sheet)),
      last_action: seat.actions.at(-1) ?? null,
    }),
  };
}

/** @param {Table} table @param {number} number */
function barred(table, number) {
  try {
    freeToPlay(table, number);
    return null;
  } catch (error) {
    const { code, details } = asRefusal(error);
    return { code, ...details };
  }
}

/** @param {Solitaire} position */
function closed({ sheet, closedByReason, announced }) {
  const waiting = Array.from(sheet.waiting, ([first, boxes]) => ({ code: "out_of_order", first, boxes }));
  const because = announced && { first: announced };
  return [...waiting, ...Array.from(closedByReason, ([code, boxes]) => ({ code, boxes, ...because }))];
}
