/** The phone's history, with this table's game as it now stands. */

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { dayOf } from "../../../engine/dates.js";
import { RuleSet } from "../../../engine/rules/ruleset.js";
import { Sheet } from "../../../engine/rules/sheet.js";
import { originOf, sheetFigures } from "../../../engine/table/result.js";
import { request } from "../../../lib/api.ts";
import { gamesOf } from "../../../lib/history/games.ts";
import { knownKits } from "../../../lib/history/kits.ts";
import { allReceived, receive } from "../../../lib/history/received.ts";
import { type Received, revisionOf } from "../../../lib/history/result.ts";
import { games as kept, refreshHistory, stored } from "../../../lib/history/state.ts";
import type { Kit } from "../../../lib/kit.ts";
import { merges, owner } from "../../../lib/names/state.ts";
import { theStore } from "../../../lib/phone-games.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { knownGames } from "../../../lib/server-games.ts";
import type { State } from "../state.ts";
import { table } from "../table.ts";

const LONGEST_EVENING_MS = 12 * 3600_000;

function resultOf(id: string, state: State, kit: Kit | undefined): Received {
  const { started_ms, commitment, fingerprint, elapsed_ms, next } = state;
  const rules = kit && new RuleSet(kit.data);
  const seats = state.seats.map(
    ({ player, name, bot, total, rank, played_ms, skips, sheet, extra_yams }) => ({
      ...{ player, name, bot, total, rank, played_ms, skips },
      ...(rules &&
        rank &&
        Object.keys(sheet).length &&
        sheetFigures(Sheet.of(rules, { ...sheet, extra_yams }))),
    }),
  );
  const firstSeats = state.seats.filter((seat) => !seat.came_after_end);
  return {
    origin: originOf(started_ms, commitment, firstSeats),
    revision: revisionOf(state),
    renamed_at: 0,
    played_at: started_ms,
    day: dayOf(started_ms),
    fingerprint,
    title: kit?.words.title ?? state.rules,
    elapsed_ms,
    hinted: state.seats.some(({ hinted }) => hinted),
    seats,
    from: "",
    server: { id, next },
  };
}

/** A server's finished game. A phone's is in its store. */
const live = computed(() =>
  table.link.server && table.status === "finished"
    ? resultOf(table.link.id, table.state, table.kit)
    : undefined,
);

/** Tonight's other games on the server, whose end she may have missed, or which may have been corrected since. */
async function earlierResults() {
  const known = (await allReceived(await theStore())).flatMap(({ server }) => server?.id ?? []);
  const tonight = knownGames().filter(
    ([id, { token, at }]) =>
      token &&
      id !== table.link.id &&
      Date.now() - at < LONGEST_EVENING_MS &&
      (table.realDice || !known.includes(id)),
  );
  if (!tonight.length) return [];
  const kits = (await knownKits()).set(table.state.fingerprint, table.kit);
  const results = [];
  for (const [id] of tonight) {
    const state = await request<State>(`/api/games/${id}`).catch(ignoreRefusal);
    if (state?.status === "finished") results.push(resultOf(id, state, kits.get(state.fingerprint)));
  }
  return results;
}

/** Whoever played a server's game keeps its result, even as a guest. */
async function keepServersGames() {
  const store = await theStore();
  const result = live.peek();
  if (result) await receive(store, [result]);
  const earlier = await earlierResults();
  if (earlier.length) await receive(store, earlier);
}

const moment = () => (table.over ? `over at ${table.state.seq}` : "under way");
let askedAbout = "";
const readAbout = signal("");

async function catchUp(about: string) {
  if (about === askedAbout) return;
  askedAbout = about;
  if (table.link.server && table.mine.length) await keepServersGames().catch(ignoreRefusal);
  await refreshHistory();
  if (about === askedAbout) readAbout.value = about;
}

const withLiveGame = computed(() => {
  if (!live.value) return kept.value ?? [];
  const { summaries = [], received = [] } = stored.value ?? {};
  const others = received.filter(({ origin }) => origin !== live.value?.origin);
  return gamesOf(
    { summaries, received: [...others, live.value] },
    { merges: merges.value, owner: owner.value },
  );
});

export const games = () => withLiveGame.value;

export const thisGame = () =>
  games().find(({ own, origin }) =>
    table.link.server ? origin === live.value?.origin : own?.id === table.link.id,
  );

/** Whether the history has caught up with the table. */
export function useTablesHistory() {
  const about = moment();
  useEffect(() => void catchUp(about), [about]);
  return readAbout.value === about;
}
