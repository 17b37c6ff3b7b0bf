/** A past game: its ranking, its sheets, and deleting it. */

import { request } from "../../lib/api.ts";
import { ClubFrame } from "../../lib/club/frame.tsx";
import { byRank, type ClubGame, gameId, loadGame } from "../../lib/club/game.ts";
import { confirmed } from "../../lib/dialog.tsx";
import { _, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { Kit } from "../../lib/kit.ts";
import { show } from "../../lib/page.tsx";
import { recallGame, rememberGame } from "../../lib/server-games.ts";
import { Sheet } from "../../lib/sheet.tsx";
import { Loaded, Loading, Problem, Task } from "../../lib/task.tsx";

const game = new Loading(loadGame);
const deleting = new Task();

async function remove() {
  const warning = _("It leaves the history and the ranking, for everyone. The bin keeps it for 30 days.");
  if (!(await confirmed(_("Delete this game?"), warning, _("Delete the game")))) return;
  await deleting.run(async () => {
    await request(`/club/games/${gameId}`, { method: "DELETE" });
    if (gameId && recallGame(gameId).token) rememberGame(gameId, { closed: true });
    location.replace("/club/bin");
  });
}

/** A corrected game has a new address, so Back must not lead to this one. */
function edit(event: MouseEvent) {
  event.preventDefault();
  location.replace(`/club/games/${gameId}/edit`);
}

function Ranking({ game }: { game: ClubGame }) {
  const rules = game.kit.layout.fingerprint;
  return (
    <table class="data">
      <tbody>
        {byRank(game).map((seat) => {
          const { name, total, rank, bot } = game.seats[seat];
          const remark = bot ? _("(bot)") : !rank && !game.abandoned && _("(left)");
          return (
            <tr key={seat}>
              <td class="place">{rank ?? "–"}</td>
              <th scope="row">
                {bot || game.abandoned ? (
                  <bdi>{name}</bdi>
                ) : (
                  <a href={`/club/player?${new URLSearchParams({ name, rules })}`}>
                    <bdi>{name}</bdi>
                  </a>
                )}{" "}
                {remark && <small>{remark}</small>}
              </th>
              <td class="number ink">{number(total)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Actions({ game }: { game: ClubGame }) {
  const hasSheets = game.sheets.some(Boolean);
  return (
    <div class="row wide">
      {game.app_dice && !game.abandoned && (
        <a class="button primary" href={`/g/${gameId}/review`}>
          <Icon name="chart" />
          {_("Luck or bad faith?")}
        </a>
      )}
      {hasSheets && (
        <a class="button" href={`/g/${gameId}/sheet.pdf`}>
          <Icon name="printer" />
          PDF
        </a>
      )}
      {!game.imported && (
        <a class="button" href={`/g/${gameId}`}>
          {_("See the table")}
        </a>
      )}
      {game.imported && !hasSheets && (
        <a class="button primary" href="/club/add">
          <Icon name="plus" />
          {_("Add another game")}
        </a>
      )}
      {game.imported && game.may_change && (
        <a id="edit" class="button" href={`/club/games/${gameId}/edit`} onClick={edit}>
          {_("Edit the game")}
        </a>
      )}
      {game.may_change && (
        <button id="delete" type="button" class="button danger" onClick={remove}>
          {_("Delete the game")}
        </button>
      )}
    </div>
  );
}

function PastGame({ game }: { game: ClubGame }) {
  const kit = new Kit(game.kit);
  return (
    <>
      <section id="result" class="card" data-game={gameId}>
        <div>
          <div class="row">
            <h2>{game.day}</h2>
            {game.marks.map((mark) => (
              <span key={mark} class="badge">
                {mark}
              </span>
            ))}
          </div>
          <p class="muted">
            <bdi>{[game.title, game.rules, game.duration].filter(Boolean).join(" · ")}</bdi>
          </p>
        </div>
        <Ranking game={game} />
        {game.challenge_day ? (
          <a href={`/club/challenges?day=${game.challenge_day}`}>{_("The club's ranking of the day")}</a>
        ) : (
          !game.counts && <p class="notice">{_("This game counts in no statistic.")}</p>
        )}
        <Actions game={game} />
        <Problem of={deleting} />
        {!game.may_change && (
          <small id="keepers-only">
            {_("Only a keeper, or whoever added this game, can change or delete it.")}
          </small>
        )}
      </section>
      <div class="sheets">
        {byRank(game).map((seat) => {
          const sheet = game.sheets[seat];
          return sheet && <Sheet key={seat} kit={kit} title={game.seats[seat].name} {...sheet} />;
        })}
      </div>
    </>
  );
}

function Page() {
  const shown = game.value.value;
  const isWide = (shown?.sheets.filter(Boolean).length ?? 0) > 2;
  return (
    <ClubFrame tab="history" title={shown?.day} width={isWide ? undefined : "medium"}>
      <Loaded from={game}>{(loaded) => <PastGame game={loaded} />}</Loaded>
    </ClubFrame>
  );
}

show(<Page />);
