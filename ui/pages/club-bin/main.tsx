/** The club's deleted games. */

import { request } from "../../lib/api.ts";
import { ClubFrame } from "../../lib/club/frame.tsx";
import { byRank, type Outline } from "../../lib/club/game.ts";
import { _, dateInWords, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { show } from "../../lib/page.tsx";
import { Loaded, Loading, Problem, Task } from "../../lib/task.tsx";
import { toast } from "../../lib/toast.tsx";

interface Binned {
  id: string;
  erased_ms: number;
  may_restore: boolean;
  /** Null if it is damaged. */
  game: Outline | null;
}

const bin = new Loading(() => request<Binned[]>("/api/club/bin"));
const restoring = new Task();

function restore(id: string) {
  restoring.run(async () => {
    await request(`/club/games/${id}/restore`, { method: "POST" });
    toast(_("The game is back in the history."));
    await bin.reload();
  });
}

function scores(game: Outline) {
  const seats = byRank(game).map((seat) => game.seats[seat]);
  return seats.map(({ name, total }) => `${name}\u00a0${number(total)}`).join(" · ");
}

function Line({ binned: { id, erased_ms, may_restore, game } }: { binned: Binned }) {
  const kept = _("Kept until {date}", { date: dateInWords(new Date(erased_ms)) });
  return (
    <li data-game={id}>
      <p>
        <b>{game ? scores(game) : _("A damaged game")}</b>
        <br />
        <small>{[game?.day, game?.title, game?.rules, kept].filter(Boolean).join(" · ")}</small>
      </p>
      {may_restore ? (
        <button type="button" class="button restore" onClick={() => restore(id)}>
          <Icon name="undo" />
          {_("Restore")}
        </button>
      ) : (
        <small>{_("A keeper can restore it.")}</small>
      )}
    </li>
  );
}

function Bin({ games }: { games: Binned[] }) {
  return (
    <section id="bin" class="card">
      <div>
        <h2>{_("The bin")}</h2>
        <p class="muted">
          {games.length ? _("A deleted game waits here for 30 days.") : _("The bin is empty.")}
        </p>
      </div>
      <Problem of={restoring} />
      <ul class="plain entries">
        {games.map((binned) => (
          <Line key={binned.id} binned={binned} />
        ))}
      </ul>
      <a class="button" href="/club/history">
        {_("Back to the history")}
      </a>
    </section>
  );
}

show(
  <ClubFrame tab="history" title={_("The bin")} width="medium">
    <Loaded from={bin}>{(games) => <Bin games={games} />}</Loaded>
  </ClubFrame>,
);
