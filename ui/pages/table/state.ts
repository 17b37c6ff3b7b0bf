/** The shapes that a link gives. docs/programmers/api.md describes each key. */

export interface Seat {
  player: string;
  name: string;
  host: boolean;
  bot: string | null;
  step: number;
  dice: number[];
  throws: number;
  hold: number[];
  legal: Record<string, number>;
  next_boxes: string[];
  barred: { code: string; name?: string } | null;
  closed: { code: string; first?: string; boxes: number[] }[];
  closing: { all_five: number[]; holding: number[] };
  sec: boolean;
  announced: string | null;
  announceable: string[];
  earns_extra: boolean;
  can_throw: boolean;
  can_hold: boolean;
  movable: Record<string, number>;
  sheet: Record<string, number>;
  extra_yams: number;
  extra_boxes: string[];
  last_box: string | null;
  total: number;
  rank: number | null;
  columns: Record<string, Column>;
  last_action?: { seq: number } | null;
  away: boolean;
  absent: boolean;
  late: boolean;
  came_after_end: boolean;
  left: boolean;
  finished: boolean;
  behind: number;
  clock_ms: number | null;
  played_ms: number;
  skips: number;
  breaks: number;
  hinted: boolean;
  salt: string | null;
}

export interface Column {
  upper: number;
  bonus: number;
  missing: number;
  bonus_in_reach: boolean;
  difference: number | null;
  extra: number;
  total: number;
}

/** Past the first three, an event has only the keys of its type. */
export interface GameEvent {
  seq: number;
  at: number;
  type: string;
  seat: number;
  player: string;
  name: string;
  origin: string;
  box: string;
  points: number;
  hold: number[];
  dice: number[];
}

export interface Settings {
  dice: "app" | "real";
  order: "turns" | "race";
  clock_s: number | null;
  on_timeout: "pass" | "strike";
  auto_throw: boolean;
  hints: boolean;
}

export interface State {
  seq: number;
  status: "lobby" | "playing" | "finished" | "abandoned";
  active: number[];
  watch: string;
  rules: string;
  fingerprint: string;
  bot_pace_ms: number | null;
  knocks: { player: string; name: string }[];
  next: string | null;
  settings: Settings;
  allowance_ms: number | null;
  commitment: string | null;
  seed: string | null;
  paused: boolean;
  countdown_ms: number | null;
  started_ms: number;
  elapsed_ms: number;
  evening: { round: number; standings: { name: string; games: number; wins: number; points: number }[] };
  recent: GameEvent[];
  seats: Seat[];
}

/** This device's players, and what it may do. */
export interface You {
  players: string[];
  may: { table: string[]; seats: Record<string, string[] | undefined> };
  /** It has asked for a seat, and waits for the host's answer. */
  asking?: boolean;
}

export interface Charm {
  seat: number;
  target: number;
  charm: string;
}

export function turnsPlayed(seat: Pick<Seat, "sheet">) {
  return Object.keys(seat.sheet).length;
}

export function canMoveLastEntry(seat: Seat) {
  return Object.keys(seat.movable).length > 0;
}

export function isOver({ status }: Pick<State, "status">) {
  return status === "finished" || status === "abandoned";
}

/** Whoever shared a screen there would lose boxes while another had it. */
export function isTimedRace({ settings }: State) {
  return settings.order === "race" && settings.clock_s !== null && settings.dice === "app";
}

/** The stopwatch and the snail come with the queens' own rules, or with a clock. */
export function wantsPace({ rules, settings }: State) {
  return rules === "reines" || settings.clock_s !== null;
}
