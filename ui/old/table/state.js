/** The shapes that a transport gives. docs/programmers/api.md describes each key. */

/**
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} name
 * @property {boolean} host
 * @property {string | null} bot
 * @property {number} step
 * @property {number[]} dice
 * @property {number} throws
 * @property {number[]} hold
 * @property {Record<string, number>} legal
 * @property {string[]} next_boxes
 * @property {{code: string, name?: string} | null} barred
 * @property {{code: string, first?: string, boxes: number[]}[]} closed
 * @property {{all_five: number[], holding: number[]}} closing
 * @property {boolean} sec
 * @property {string | null} announced
 * @property {string[]} announceable
 * @property {boolean} earns_extra
 * @property {boolean} can_throw
 * @property {boolean} can_hold
 * @property {Record<string, number>} movable
 * @property {Record<string, number[]>} [choices]
 * @property {Record<string, number>} sheet
 * @property {number} extra_yams
 * @property {string[]} extra_boxes
 * @property {string | null} last_box
 * @property {number} total
 * @property {number | null} rank
 * @property {Record<string, Column>} columns
 * @property {Record<string, string>} [pinned]
 * @property {Action | null} [last_action]
 * @property {boolean} away
 * @property {boolean} absent
 * @property {boolean} late
 * @property {boolean} left
 * @property {boolean} finished
 * @property {number} behind
 * @property {number | null} clock_ms
 * @property {number} played_ms
 * @property {number} skips
 * @property {number} breaks
 * @property {boolean} hinted
 * @property {string | null} salt
 */

/** @typedef {{seq: number, type: string, box: string, origin: string | null, earlier_points: number | null}} Action */

/**
 * @typedef {object} Column
 * @property {number} upper
 * @property {number} bonus
 * @property {number} missing
 * @property {boolean} bonus_in_reach
 * @property {number | null} difference
 * @property {number} extra
 * @property {number} total
 */

/**
 * Past the first three, an event has only the keys of its type.
 * @typedef {object} GameEvent
 * @property {number} seq
 * @property {number} at
 * @property {string} type
 * @property {number} seat
 * @property {string} player
 * @property {string} name
 * @property {string} origin
 * @property {string} box
 * @property {number} points
 * @property {number[]} hold
 * @property {number[]} dice
 */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {"lobby" | "playing" | "finished" | "abandoned"} status
 * @property {number[]} active
 * @property {string} watch
 * @property {string} rules
 * @property {string} fingerprint
 * @property {number | null} bot_pace_ms
 * @property {{player: string, name: string}[]} knocks
 * @property {string | null} next
 * @property {{dice: string, order: string, clock_s: number | null, on_timeout: string, auto_throw: boolean, hints: boolean}} settings
 * @property {number | null} allowance_ms
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {boolean} paused
 * @property {number | null} countdown_ms
 * @property {number} elapsed_ms
 * @property {{round: number, standings: {name: string, games: number, wins: number, points: number}[]}} evening
 * @property {GameEvent[]} recent
 * @property {Seat[]} seats
 */

/** @param {Seat} seat */
export function turnsPlayed(seat) {
  return Object.keys(seat.sheet).length;
}

/** @param {State} state */
export function isOver(state) {
  return state.status === "finished" || state.status === "abandoned";
}

/** Whoever shared a screen there would lose boxes while another had it. @param {State} state */
export function isTimedRace({ settings }) {
  return settings.order === "race" && settings.clock_s !== null && settings.dice === "app";
}
