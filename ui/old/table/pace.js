/** The table's pace against the queens', and the evening's standings. */

import { element, findAll, rebuild } from "../shared/dom.js";
import { figures } from "../shared/figures.js";
import { _, language, number } from "../shared/i18n.js";
import { turnsPlayed } from "./state.js";

/** @import { Seat, State } from "./state.js" */

export const QUEENS_S = 5;

/** Such as "12:05". @param {number} ms */
export function duration(ms) {
  const whole = Math.floor(ms / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} value */
export function seconds(value) {
  return `${number(value, value < 10 ? 1 : 0)}\u00a0s`;
}

/** @param {Seat[]} seats */
export function secondsPerTurn(seats) {
  const turns = seats.reduce((sum, seat) => sum + turnsPlayed(seat), 0);
  return turns ? seats.reduce((sum, seat) => sum + seat.played_ms, 0) / turns / 1000 : null;
}

/** @param {{name: string}[]} people */
export function names(people) {
  return new Intl.ListFormat(language).format(people.map(({ name }) => name));
}

/** @param {Seat[]} seats @param {(seat: Seat) => number} measure */
function topBy(seats, measure) {
  const most = Math.max(...seats.map(measure));
  return seats.filter((seat) => most > 0 && measure(seat) === most);
}

/** @param {State} state */
function paceReport({ seats, elapsed_ms }) {
  const people = seats.filter((seat) => !seat.bot);
  const pace = secondsPerTurn(people);
  if (pace === null) return [];
  const values = { time: duration(elapsed_ms), pace: seconds(pace), n: QUEENS_S };
  const timed = people.filter(turnsPlayed);
  const slowest = timed.length > 1 ? topBy(timed, (seat) => secondsPerTurn([seat]) ?? 0) : [];
  const restless = topBy(people, (seat) => seat.breaks);
  const sentences = [
    pace <= QUEENS_S
      ? _("{time} of play at {pace} a turn: worthy of the queens, who take {n} s.", values)
      : _("{time} of play at {pace} a turn. The queens take {n} s.", values),
    slowest.length && _("Slowest: {names}.", { names: names(slowest) }),
    restless.length && _("Most breaks: {names}.", { names: names(restless) }),
  ];
  const rows = people.map((seat) => [
    seat.name,
    timed.includes(seat) ? seconds(secondsPerTurn([seat]) ?? 0) : "–",
    seat.skips,
    seat.breaks,
  ]);
  const saysMore = people.length > 1 || people[0].skips + people[0].breaks > 0;
  return [
    element("h3", {}, _("Pace")),
    element("p", {}, sentences.filter(Boolean).join(" ")),
    ...(saysMore ? [figures([_("Name"), _("Per turn"), _("Skips"), _("Breaks")], rows)] : []),
  ];
}

/** @param {State} state */
function eveningReport({ evening: { round, standings } }) {
  if (round < 2) return [];
  const rows = standings.map(({ name, games, wins, points }) => [name, games, wins, number(points)]);
  return [element("h3", {}, _("Tonight")), figures([_("Name"), _("Games"), _("Wins"), _("Points")], rows)];
}

/**
 * Fill the reports that lie in this part of the page.
 * @param {State} state
 * @param {Element} root
 */
export function showReports(state, root) {
  for (const place of findAll(".pace", root)) rebuild(place, state.seq, () => paceReport(state));
  for (const place of findAll(".evening", root)) rebuild(place, state.evening, () => eveningReport(state));
}
