/**
 * What goes in and out of the solver. All but an analysis is the JSON of its Python twin.
 *
 * @typedef {import("../lib/kit.ts").Layout} Layout
 * @typedef {NonNullable<Layout["bonus"]>} Bonus
 * @typedef {Record<string, number>} Sheet the points of each written box, and the count of `extra_yams`
 * @typedef {{sheet: Sheet, dice: readonly number[], throws: number, sec?: boolean, announced?: string | null, target?: number | null, rivals?: Sheet[]}} Position
 * @typedef {{keep: number[]} | {write: string, points: number} | {announce: string}} Choice
 * @typedef {"bonus_won" | "bonus_ahead" | "bonus_behind" | "bonus_lost" | "sec" | "sacrifice"} Reason
 * @typedef {Choice & {expected: number, chance?: number, reason?: Reason}} Option
 * @typedef {"exact" | "network" | "columns"} Method
 * @typedef {{exact: boolean, approximate: boolean, options: Option[]}} Advice
 *
 * @typedef {object} Ending one way for a turn to end
 * @property {string} box
 * @property {number} points
 * @property {number} chance
 * @property {number} gain what it adds to the total that she expected before the turn's first throw
 * @property {boolean} [furtherYam] five alike with the Yam box written, where that is a joker or earns more
 *
 * @typedef {Option & {endings: Ending[]}} AnalysedOption
 * @typedef {{points: number, gain: number}[]} Scale what each score would gain in a box, the lowest first
 * @typedef {Omit<Advice, "options"> & {options: AnalysedOption[], scales: Record<string, Scale>}} Analysis
 *
 * @typedef {number | bigint | string} Seed a whole number
 *
 * @typedef {{seats: {player: string, name: string, total: number}[], events: any[]}} GameRecord
 * @typedef {"hold" | "box" | "sec" | "bonus" | "announce" | "gamble"} Kind
 *
 * @typedef {object} Decision
 * @property {number} turn
 * @property {Sheet} sheet
 * @property {readonly number[]} dice
 * @property {number} throw
 * @property {boolean} sec
 * @property {Option} played
 * @property {Option} better
 * @property {number} luck
 * @property {Kind} [kind]
 * @property {string} [announced]
 *
 * @typedef {object} SeatReview
 * @property {string} name
 * @property {number} total
 * @property {number} expected
 * @property {number} luck
 * @property {number} mistakes
 * @property {number} skips
 * @property {number} unplayed
 * @property {number} approximation
 * @property {number} luck_sd
 * @property {number[]} curve
 * @property {Decision[]} worst
 * @property {"unlucky" | "bad_faith" | "lucky" | "ordinary" | "left"} verdict
 * @property {number} [rank]
 * @property {boolean} hinted
 * @property {(Omit<Decision, "sheet"> & {written: Sheet})[]} decisions
 * @property {Record<string, number>} kinds
 * @property {number} [lost_per_decision]
 * @property {string} [grade]
 * @property {number[]} [chances]
 *
 * @typedef {{method: Method, seats: SeatReview[]}} Review
 *
 * @typedef {object} Thinker a refusal rejects with `{code, details}`
 * @property {(position: Position) => Promise<Analysis>} analyse
 * @property {(position: Position, level: string, seed: Seed) => Promise<Choice>} choose
 * @property {(record: GameRecord) => Promise<Review>} review
 * @property {(record: GameRecord, seat: number) => Promise<SeatReview>} reviewSeat with no rank, verdict or chances
 * @property {() => Promise<void>} warm does now what the first decision would wait for
 */

export {};
