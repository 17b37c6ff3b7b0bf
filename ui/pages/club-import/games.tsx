/** The games that the file would bring. */

import { useSignal } from "@preact/signals";
import { _, language, ngettext, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { setDate } from "./dialogs.tsx";
import type { Game, Report } from "./report.ts";
import { choose, working } from "./state.ts";

const SHOWN_AT_FIRST = 20;
const BADGES = {
  added: "",
  updated: _("Correction"),
  known: _("Already in the club"),
  deleted: _("Deleted from the club"),
};

function dayOf(date: string | null) {
  return date
    ? new Date(`${date}T12:00`).toLocaleDateString(language, { dateStyle: "medium" })
    : _("No date");
}

function Line({ game, editable }: { game: Game; editable: boolean }) {
  const { title, date, rules, outcome, place, players } = game;
  const disabled = working.busy.value;
  return (
    <li>
      <div class="about">
        {editable ? (
          <button type="button" class="action date" disabled={disabled} onClick={() => setDate(place, date)}>
            {date ? dayOf(date) : _("Set the date")}
          </button>
        ) : (
          <b>{dayOf(date)}</b>
        )}
        <small>{[title, rules].filter(Boolean).join(" · ")}</small>
        {BADGES[outcome] && <span class="badge">{BADGES[outcome]}</span>}
      </div>
      <div class="totals">
        {players.map(({ name, total }) => (
          <span key={name}>
            <bdi>{name}</bdi> <b class="ink">{number(total)}</b>
          </span>
        ))}
      </div>
      {editable && (
        <button
          type="button"
          class="button quiet"
          aria-label={_("Leave out this game")}
          disabled={disabled}
          onClick={() => choose([place, "left_out"])}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}

export function Games({ report }: { report: Report }) {
  const most = useSignal(SHOWN_AT_FIRST);
  const isNew = ({ outcome }: Game) => outcome === "added" || outcome === "updated";
  const games = [...report.games.filter(isNew), ...report.games.filter((game) => !isNew(game))];
  const others = report.added + report.updated + report.known + report.deleted - games.length;
  const showMore = () => {
    most.value *= 5;
  };
  return (
    <section class="card" id="listed">
      <h2>{_("Games")}</h2>
      <ul class="plain" id="games">
        {games.slice(0, most.value).map((game) => (
          <Line game={game} editable={Boolean(report.understood) && isNew(game)} />
        ))}
      </ul>
      {games.length > most.value ? (
        <button type="button" class="button" onClick={showMore}>
          {_("Show more games")}
        </button>
      ) : (
        others > 0 && <small>{ngettext("And {n} more game.", "And {n} more games.", others)}</small>
      )}
    </section>
  );
}
