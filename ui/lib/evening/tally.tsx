/** An evening's wins and points. */

import { _, number } from "../i18n.ts";
import type { Standing } from "./evenings.ts";

export function Tally({ standings }: { standings: Standing[] }) {
  return (
    <table class="data">
      <thead>
        <tr>
          <th scope="col">{_("Name")}</th>
          {[_("Games"), _("Wins"), _("Points")].map((heading) => (
            <th scope="col" class="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map(({ name, games, wins, points }) => (
          <tr key={name}>
            <th scope="row" class="name">
              {name}
            </th>
            {[games, wins, points].map((figure) => (
              <td class="number">{number(figure)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
