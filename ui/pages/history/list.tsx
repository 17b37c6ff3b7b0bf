/** The games, latest first. */

import { useState } from "preact/hooks";
import { confirmed } from "../../lib/dialog.tsx";
import type { Game } from "../../lib/history/games.ts";
import { HistoryLine } from "../../lib/history/line.tsx";
import { deleteGame } from "../../lib/history/received.ts";
import { readHistory } from "../../lib/history/state.ts";
import { _, listInWords } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { theStore } from "../../lib/phone-games.ts";
import { showRefusal } from "../../lib/toast.tsx";
import { noteUnderWay } from "../../lib/under-way.ts";

const PAGE_GAMES = 30;

async function remove({ own, origin, seats }: Game) {
  const names = listInWords(seats.map(({ name }) => name));
  const question = _("Delete the game of {names} from this phone?", { names });
  if (!(await confirmed(_("Delete the game"), question, _("Delete for good")))) return;
  if (own) noteUnderWay(own.id, false);
  await deleteGame(await theStore(), { id: own?.id, origin });
  await readHistory();
}

export function GameList({ games }: { games: Game[] }) {
  const [shown, setShown] = useState(PAGE_GAMES);
  return (
    <>
      {!games.length && <p id="none">{_("No game has been played on this phone yet.")}</p>}
      <ul id="games" class="plain game-list">
        {games.slice(0, shown).map((game) => (
          <HistoryLine key={game.origin} game={game} remark={game.received?.club?.refusal}>
            <button
              type="button"
              class="button quiet"
              aria-label={_("Delete the game")}
              onClick={() => remove(game).catch(showRefusal)}
            >
              <Icon name="trash" />
            </button>
          </HistoryLine>
        ))}
      </ul>
      {games.length > shown && (
        <button id="more" type="button" class="button" onClick={() => setShown(shown + PAGE_GAMES)}>
          {_("Older games")}
        </button>
      )}
    </>
  );
}
