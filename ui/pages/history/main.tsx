/** This phone's history: its own games and its friends', their board, and the backup. */

import { computed } from "@preact/signals";
import type { Store } from "../../engine/store.js";
import { Backup } from "../../lib/backup/backup.tsx";
import { Board } from "../../lib/board/board.tsx";
import { ChallengeStandings } from "../../lib/challenge/standings.tsx";
import { LastAddition } from "../../lib/evening/adding.tsx";
import { canBeShared, eveningOf } from "../../lib/evening/evenings.ts";
import { eveningTitle } from "../../lib/evening/message.ts";
import { PasteLink } from "../../lib/evening/paste.tsx";
import { ShareEvening } from "../../lib/evening/share.tsx";
import { Frame } from "../../lib/frame.tsx";
import { boardResults } from "../../lib/history/games.ts";
import { type Kits, knownKits } from "../../lib/history/kits.ts";
import { addressOf } from "../../lib/history/line.tsx";
import {
  games as history,
  readHistory,
  refreshHistory,
  stored,
  unreadable,
} from "../../lib/history/state.ts";
import { addOrigins, addSheets, lacksSheets } from "../../lib/history/upgrading.ts";
import { _, ngettext } from "../../lib/i18n.ts";
import { NameQueries, playersOf } from "../../lib/names/queries.tsx";
import { ownName } from "../../lib/names/state.ts";
import { show } from "../../lib/page.tsx";
import { theStore } from "../../lib/phone-games.ts";
import { served } from "../../lib/places.ts";
import { alone } from "../../lib/presence.ts";
import { ignoreRefusal } from "../../lib/refusals.ts";
import { Loaded, Loading, Problem } from "../../lib/task.tsx";
import { GameList } from "./list.tsx";
import { People } from "./people.tsx";
import { HerProgress } from "./progress.tsx";
import "./history.css";

const games = () => history.value ?? [];
const results = computed(() => boardResults(games()));

/** The board shows at once, and gets the records that need the sheets of old games when those are ready. */
async function upgradeOldGames(store: Store) {
  const summaries = stored.peek()?.summaries ?? [];
  const old = summaries.filter(lacksSheets);
  if (await addOrigins(store, summaries)) await readHistory();
  if (!old.length) return;
  await addSheets(store, old);
  await readHistory();
}

async function load() {
  const [store, kits] = await Promise.all([theStore(), knownKits(), readHistory()]);
  upgradeOldGames(store).catch(ignoreRefusal);
  return { store, kits };
}

const state = new Loading(load);

function titlesOf(kits: Kits) {
  const received = (stored.value?.received ?? []).map(({ fingerprint, title }) => [fingerprint, title]);
  const known = [...kits].map(([fingerprint, kit]) => [fingerprint, kit.words.title]);
  return Object.fromEntries([...received, ...known]);
}

function gameLink(origin: string) {
  const game = games().find((one) => one.origin === origin);
  return game && addressOf(game);
}

function LatestEvening() {
  const latest = games().find(canBeShared);
  if (!latest) return null;
  const evening = eveningOf(games(), latest.origin);
  return (
    <section id="latest" class="card">
      <p>
        <b>{eveningTitle(evening)}</b> <small>{ngettext("{n} game", "{n} games", evening.length)}</small>
      </p>
      <ShareEvening games={games} origin={latest.origin} primary />
    </section>
  );
}

function History({ store, kits }: { store: Store; kits: Kits }) {
  const all = games();
  const players = playersOf(all);
  const pupil = ownName() || (players.length === 1 ? players[0].name : "");
  return (
    <>
      <Problem of={{ refusal: unreadable }} />
      <LastAddition />
      <NameQueries players={players} />
      <div id="exchange" class="grid">
        <LatestEvening />
        <PasteLink />
      </div>
      {results.value.length > 0 && (
        <Board
          results={results.value}
          titles={titlesOf(kits)}
          gameLink={gameLink}
          playerExtra={(name, played) =>
            name !== pupil && <HerProgress name={name} fingerprint={played[0].rules} />
          }
        >
          {pupil && <HerProgress name={pupil} />}
          <ChallengeStandings games={all} />
        </Board>
      )}
      <div class="with-aside">
        <section class="card">
          <h2>{_("Games")}</h2>
          <GameList games={all} />
        </section>
        <div class="stack">
          <People games={all} />
          <section class="card">
            <Backup store={store} onChange={() => state.reload()} />
          </section>
        </div>
      </div>
    </>
  );
}

function ServerAway() {
  if (!served || !alone.value) return null;
  return (
    <p class="muted">
      {_(
        "The club needs its server, which does not answer. These games will join it by themselves when it is back.",
      )}
    </p>
  );
}

addEventListener("pageshow", ({ persisted }) => persisted && refreshHistory());

show(
  <Frame title={_("History")} section={served ? undefined : "past"}>
    <h1>{_("History")}</h1>
    <ServerAway />
    <Loaded from={state}>{(loaded) => <History {...loaded} />}</Loaded>
  </Frame>,
);
