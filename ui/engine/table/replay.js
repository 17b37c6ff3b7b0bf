/** Apply events to a table. Play and replay both come through here, so both check every move. */

import { Refused, asRefusal } from "../rules/errors.js";
import { AMENDING } from "./amending.js";
import { BREAKS } from "./breaks.js";
import { checkedSeed } from "./fair.js";
import { PLAYING } from "./playing.js";
import { SEATS } from "./seats.js";
import { STATUS } from "./status.js";
import { allowanceMs } from "./settings.js";
import { active, canPlay, isFinished, nextToPlay } from "./state.js";

/** @import { RuleSet } from "../rules/ruleset.js" */
/** @import { Entry } from "./events.js" */
/** @import { Table } from "./state.js" */

const RECENT_EVENTS = 6;
/** A longer silence is a meal, and would swamp the pace of a game without a clock. */
const LONGEST_COUNTED_WAIT_MS = 120_000;
const HANDLERS = { ...SEATS, ...STATUS, ...BREAKS, ...PLAYING, ...AMENDING };
const RESTARTS_CLOCK = ["throw", "write", "skip"];

/** The table that a game's first event makes. @param {RuleSet} rules @param {Entry} entry @returns {Table} */
export function openTable(rules, { seq, at, type, settings, commitment, round, standings, seed, retry, zone }) {
  if (type !== "create" || seq !== 1) throw new Refused("events_out_of_order", { seq });
  return unaided({
    rules,
    settings,
    commitment,
    seed: seed === undefined ? null : checkedSeed(seed),
    retry: Boolean(seed && retry),
    zone: zone ?? null,
    round,
    earlierStandings: standings,
    seq,
    createdAtMs: at,
    atMs: at,
    seats: [],
    status: "lobby",
    hasFinished: false,
    turn: 0,
    countingDown: false,
    paused: false,
    rematchedAtMs: null,
    elapsedMs: 0,
    recent: [],
    botPaceMs: null,
  });
}

/** @param {Table} table @param {Entry} entry @returns {Table} */
export function apply(table, entry) {
  const { seq, at, type } = entry;
  if (seq !== table.seq + 1 || type === "create") throw new Refused("events_out_of_order", { seq });
  const waitedFor = active(table);
  const after = settle(unaided(HANDLERS[type](table, entry)));

  const longestMs = Math.max(LONGEST_COUNTED_WAIT_MS, allowanceMs(table.settings));
  const waitMs = waitedFor.length ? Math.min(Math.max(0, at - table.atMs), longestMs) : 0;
  const seats = [...after.seats];
  for (const number of waitedFor)
    seats[number] = { ...seats[number], playedMs: seats[number].playedMs + waitMs };
  const acted = RESTARTS_CLOCK.includes(type) ? entry.seat : null;
  for (const number of active(after))
    if (number === acted || !waitedFor.includes(number)) seats[number] = { ...seats[number], clockSeq: seq };
  const recent = [...table.recent.slice(1 - RECENT_EVENTS), entry];
  return { ...after, seats, seq, atMs: at, elapsedMs: table.elapsedMs + waitMs, recent };
}

/**
 * The table after these events: a whole game's, or those that follow `table`.
 * @param {RuleSet} rules @param {Entry[]} entries @param {Table} [table]
 */
export function replay(rules, entries, table) {
  for (const entry of entries) {
    try {
      table = table ? apply(table, entry) : openTable(rules, entry);
    } catch (error) {
      throw new Refused("bad_event", { seq: entry.seq, cause: asRefusal(error) });
    }
  }
  if (!table) throw new Refused("missing_key", { key: "events" });
  return table;
}

/**
 * Scores on the same dice compare only if each was made alone, and on the same terms.
 * @param {Table} table @returns {Table}
 */
function unaided(table) {
  const { dice, clock_s, hints } = table.settings;
  if (table.seed && (table.seats.length > 1 || dice === "real" || clock_s || hints))
    throw new Refused("challenge_is_solo");
  return table;
}

/**
 * End the game when nobody has turns left; otherwise pass over whoever cannot play.
 * @param {Table} table @returns {Table}
 */
function settle(table) {
  const { seats, status, turn } = table;
  if (status !== "playing") return table;
  if (seats.every((seat) => isFinished(seat) || seat.left))
    return {
      ...table,
      status: seats.some(isFinished) ? "finished" : "abandoned",
      hasFinished: table.hasFinished || seats.some(isFinished),
      paused: false,
      countingDown: false,
    };
  return canPlay(seats[turn]) ? table : { ...table, turn: nextToPlay(table, turn) };
}
