/** Answers the questions of test_board.py, with the board's own code. */

import { readFileSync } from "node:fs";
import { restore } from "../../ui/engine/backup.js";
import { Store } from "../../ui/engine/store.js";
import { career, ratingOverTime } from "../../ui/lib/board/career.ts";
import type { ClubResult } from "../../ui/lib/board/club-results.ts";
import { byRules, countedGames } from "../../ui/lib/board/games.ts";
import { isWithin, type Period } from "../../ui/lib/board/period.ts";
import { ranking } from "../../ui/lib/board/ranking.ts";
import { brokenRecords, type Feat, records } from "../../ui/lib/board/records.ts";
import type { Result } from "../../ui/lib/board/result.ts";
import { boardResults, gamesOf } from "../../ui/lib/history/games.ts";
import { dayBoards, neighbours } from "../../ui/pages/club-challenges/day.ts";

const featRow = ({ kind, value, players, result, beaten }: Feat) => [
  kind,
  value,
  players,
  result.day,
  beaten,
];

function boards(results: Result[]) {
  return Object.fromEntries(
    [...byRules(countedGames(results))].map(([rules, games]) => [
      rules,
      {
        games: games.length,
        records: records(games).map(featRow),
        players: ranking(games).players.map((player) => {
          const { name, rank, rating, wins, mean, duels } = player;
          return { name, rank, rating, games: player.games.length, wins, mean, duels, ...career(player) };
        }),
      },
    ]),
  );
}

const QUESTIONS = {
  boards,
  async phoneBoards(backup: string) {
    const store = new Store();
    await restore(store, backup);
    const stored = { summaries: await store.summaries(), received: [] };
    return boards(boardResults(gamesOf(stored, { merges: [], owner: "" })));
  },
  within: (results: Result[], period: Period, now: string) =>
    results.filter(isWithin(period, new Date(now))).map((result) => result.id),
  broken(results: Result[], id: string) {
    const { everyones, personal } = brokenRecords(results, id);
    return [everyones, personal].map((feats) =>
      feats.map((feat) => [...feat.players, feat.value, feat.beaten]),
    );
  },
  ratingOverTime(results: Result[], name: string) {
    const games = countedGames(results);
    return [...ratingOverTime(name, games, games).values()];
  },
  day: (results: ClubResult[], day: string) => ({
    boards: dayBoards(results, day),
    ...neighbours(results, day, new Date(`${day}T12:00`)),
  }),
};

async function answerAll() {
  const asked: [keyof typeof QUESTIONS, ...unknown[]][] = JSON.parse(readFileSync(0, "utf8"));
  const answers = [];
  for (const [name, ...given] of asked) answers.push(await Reflect.apply(QUESTIONS[name], null, given));
  console.log(JSON.stringify(answers));
}

answerAll();
