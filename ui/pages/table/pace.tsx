/** The table's pace against the queens', in the games that want it. */

import { _, listInWords } from "../../lib/i18n.ts";
import { duration, QUEENS_S, seconds, secondsPerTurn } from "./play/clock.tsx";
import { type Seat, turnsPlayed, wantsPace } from "./state.ts";
import { table } from "./table.ts";

function namesWithMost(seats: Seat[], measure: (seat: Seat) => number) {
  const most = Math.max(...seats.map(measure));
  return listInWords(seats.filter((seat) => most > 0 && measure(seat) === most).map(({ name }) => name));
}

function EachPace({ people }: { people: Seat[] }) {
  return (
    <table class="data">
      <thead>
        <tr>
          {[_("Name"), _("Per turn"), _("Skips"), _("Breaks")].map((heading, place) => (
            <th scope="col" class={place ? "number" : undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {people.map((seat) => (
          <tr>
            <th scope="row" class="name">
              {seat.name}
            </th>
            <td class="number">{turnsPlayed(seat) ? seconds(secondsPerTurn([seat]) ?? 0) : "–"}</td>
            <td class="number">{seat.skips}</td>
            <td class="number">{seat.breaks}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Pace() {
  const { state } = table;
  const people = state.seats.filter((seat) => !seat.bot);
  const pace = secondsPerTurn(people);
  if (pace === null || !wantsPace(state)) return null;
  const values = { time: duration(state.elapsed_ms), pace: seconds(pace), n: QUEENS_S };
  const timed = people.filter(turnsPlayed);
  const slowest = timed.length > 1 && namesWithMost(timed, (seat) => secondsPerTurn([seat]) ?? 0);
  const restless = namesWithMost(people, (seat) => seat.breaks);
  const sentences = [
    pace <= QUEENS_S
      ? _("{time} of play at {pace} a turn: worthy of the queens, who take {n} s.", values)
      : _("{time} of play at {pace} a turn. The queens take {n} s.", values),
    slowest && _("Slowest: {names}.", { names: slowest }),
    restless && _("Most breaks: {names}.", { names: restless }),
  ];
  return (
    <div class="pace stack">
      <h3>{_("Pace")}</h3>
      <p>{sentences.filter(Boolean).join(" ")}</p>
      {(people.length > 1 || people[0].skips + people[0].breaks > 0) && <EachPace people={people} />}
    </div>
  );
}
