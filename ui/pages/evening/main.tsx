/** An evening: that of a friend's link, to add to the history, or that of a game which is there already. */

import { effect } from "@preact/signals";
import { Refused } from "../../engine/rules/errors.js";
import { addGames, countOf, LastAddition, lastAddition } from "../../lib/evening/adding.tsx";
import { ApartNotice } from "../../lib/evening/apart.tsx";
import { eveningOf } from "../../lib/evening/evenings.ts";
import { readEvening } from "../../lib/evening/link.ts";
import { eveningTitle } from "../../lib/evening/message.ts";
import { PasteLink } from "../../lib/evening/paste.tsx";
import { ShareEvening } from "../../lib/evening/share.tsx";
import { Frame } from "../../lib/frame.tsx";
import { type Game, receivedGame } from "../../lib/history/games.ts";
import { type Kits, knownKits, rulesOf } from "../../lib/history/kits.ts";
import { senderInWords } from "../../lib/history/line.tsx";
import { type Change, forgetDeletions, isNews, preview } from "../../lib/history/received.ts";
import { games as history, readHistory } from "../../lib/history/state.ts";
import { _, ngettext } from "../../lib/i18n.ts";
import { NameQueries, playersOf } from "../../lib/names/queries.tsx";
import { personOf, presentName } from "../../lib/names/state.ts";
import { show } from "../../lib/page.tsx";
import { theStore } from "../../lib/phone-games.ts";
import { pageAddress } from "../../lib/places.ts";
import { Loading, Problem, Task, Waiting } from "../../lib/task.tsx";
import { EveningGames } from "./games.tsx";
import "./evening.css";

interface Link {
  from: string;
  changes: Change[];
}

const askedGame = () => (location.hash ? null : new URLSearchParams(location.search).get("game"));

async function load(): Promise<{ kits: Kits; link?: Link }> {
  const [kits, games] = await Promise.all([knownKits(), readHistory()]);
  const origin = askedGame();
  if (origin && !eveningOf(games, origin).length) throw new Refused("game_not_found");
  if (origin) return { kits };
  const { from, games: offered } = readEvening(location.hash, rulesOf(kits));
  return { kits, link: { from, changes: await preview(await theStore(), offered) } };
}

const state = new Loading(load);
const adding = new Task();

async function add(changes: Change[]) {
  await addGames(changes.map(({ game }) => game));
  await state.reload();
}

async function addDeleted(changes: Change[]) {
  await forgetDeletions(
    await theStore(),
    changes.map(({ game }) => game.origin),
  );
  await add(changes);
}

function Choice({ changes }: { changes: Change[] }) {
  const origins = changes.map(({ game }) => game.origin);
  const news = changes.filter(isNews).length;
  const isJustAdded = !news && lastAddition.value?.changes.every(({ game }) => origins.includes(game.origin));
  const [corrected, known, deleted] = (["corrected", "known", "deleted"] as const).map((outcome) =>
    countOf(changes, outcome),
  );
  const remarks = [
    corrected > 0 &&
      ngettext(
        "{n} game of your history will be brought up to date.",
        "{n} games of your history will be brought up to date.",
        corrected,
      ),
    known > 0 &&
      !isJustAdded &&
      ngettext("{n} game is in your history already.", "{n} games are in your history already.", known),
    deleted > 0 &&
      ngettext(
        "{n} game that you deleted stays deleted.",
        "{n} games that you deleted stay deleted.",
        deleted,
      ),
  ].filter(Boolean);
  return (
    <>
      {isJustAdded && <LastAddition id="outcome" />}
      {remarks.length > 0 && <p id="remarks">{remarks.join(" ")}</p>}
      {news ? (
        <button
          id="accept"
          type="button"
          class="button primary large"
          onClick={() => adding.run(() => add(changes))}
        >
          {_("Add to my history")}
        </button>
      ) : (
        <a id="accept" class="button primary large" href={pageAddress("history")}>
          {_("See my history")}
        </a>
      )}
      {deleted > 0 && (
        <button
          id="add-deleted"
          type="button"
          class="button"
          onClick={() => adding.run(() => addDeleted(changes))}
        >
          {_("Bring back what I deleted")}
        </button>
      )}
      <Problem of={adding} />
    </>
  );
}

function FriendsEvening({ from, changes, kits }: Link & { kits: Kits }) {
  const games = changes.map(({ game }) => receivedGame(game, personOf.value));
  const outcomes = new Map(changes.map(({ game, outcome }) => [game.origin, outcome]));
  const remarks = {
    added: undefined,
    known: undefined,
    corrected: _("newer than yours"),
    deleted: _("deleted"),
  };
  const fresh = games.filter(({ origin }) => outcomes.get(origin) === "added");
  const names = games.flatMap(({ seats }) => seats.map(({ name }) => name));
  return (
    <>
      <h1>{eveningTitle(games)}</h1>
      <section id="offer" class="card">
        <h2>
          {from
            ? ngettext("{name} sends you {n} game", "{name} sends you {n} games", games.length, {
                name: presentName(from),
              })
            : ngettext("A friend sends you {n} game", "A friend sends you {n} games", games.length)}
        </h2>
        <Choice changes={changes} />
        <NameQueries players={playersOf([...fresh, ...(history.value ?? [])])} among={names} />
        <ApartNotice />
      </section>
      <EveningGames
        games={games}
        kits={kits}
        remarkOn={({ origin }) => remarks[outcomes.get(origin) ?? "known"]}
      />
    </>
  );
}

function KeptEvening({ origin, kits }: { origin: string; kits: Kits }) {
  const all = (): Game[] => history.value ?? [];
  const games = eveningOf(all(), origin);
  if (!games.length) return null;
  return (
    <>
      <h1>{eveningTitle(games)}</h1>
      <section class="card">
        <ShareEvening games={all} origin={origin} primary />
      </section>
      <EveningGames games={games} kits={kits} remarkOn={senderInWords} opened={origin} />
    </>
  );
}

function Evening() {
  const loaded = state.value.value;
  if (state.refusal.value) {
    return (
      <>
        <h1>{_("A shared evening")}</h1>
        <Problem id="refusal" of={state} />
        <PasteLink />
      </>
    );
  }
  if (!loaded) return <Waiting />;
  const { kits, link } = loaded;
  return link ? (
    <FriendsEvening {...link} kits={kits} />
  ) : (
    <KeptEvening origin={askedGame() ?? ""} kits={kits} />
  );
}

addEventListener("hashchange", () => {
  state.value.value = undefined;
  state.reload();
});
// Once an addition is undone, the link is on offer again.
effect(() => {
  if (!lastAddition.value && state.value.peek()) state.reload();
});

show(
  <Frame title={_("A shared evening")} width="medium">
    <Evening />
  </Frame>,
);
