/** A member's phone passes the games of friends' links on to her club. It never founds one for them. */

import { request } from "../api.ts";
import { remember } from "../memory.ts";
import { theStore } from "../phone-games.ts";
import { worded } from "../refusals.ts";
import { knownKits, rulesOf } from "./kits.ts";
import { allReceived } from "./received.ts";
import { type Received, replaces } from "./result.ts";
import { withOpenSheets } from "./sheets.ts";

interface Answer {
  games: Record<string, string | { message: string }>;
  import_id: number | null;
}

const AT_ONCE = 100;
/** The club has undone that import already, or has moved on from it. */
const NOTHING_TO_UNDO = ["import_not_found", "import_corrected", "no_club", "shut_out", "keepers_undo"];

/** An undo must wait for the answer that it undoes. */
let queue: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<void>) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

async function noteAnswers(games: Received[], answerFor: (game: Received) => Received["club"]) {
  const store = await theStore();
  await store.transact("readwrite", async (open) => {
    for (const game of games) {
      const kept: Received | undefined = await open.get("received", game.origin);
      if (kept && !replaces(kept, game))
        open.put("received", game.origin, { ...kept, club: answerFor(game) });
    }
  });
}

/** What the club has refused is offered again with the next link, since it may have those rules by then. */
const isDue = ({ server, challenge, club }: Received) => !server && !challenge && (!club || club.refusal);

export function passToClub() {
  return inTurn(async () => {
    const due = (await allReceived(await theStore())).filter(isDue);
    if (due.length && !(await request<{ club: unknown }>("/club/standing")).club) return;
    const rules = rulesOf(await knownKits());
    for (let start = 0; start < due.length; start += AT_ONCE) {
      const games = due.slice(start, start + AT_ONCE);
      const answer = await request<Answer>("/club/import/shared", {
        body: { games: games.map((game) => withOpenSheets(game, rules)) },
      });
      await noteAnswers(games, ({ origin }) => {
        const outcome = answer.games[origin];
        if (typeof outcome === "object") return { import_id: null, refusal: outcome.message };
        return { import_id: ["added", "updated"].includes(outcome) ? answer.import_id : null };
      });
    }
    remember("unpassed", false);
  });
}

/** Undo the imports that took these games in, then `undoHere`. Other games of those imports are passed on again. */
export function takeBackFromClub(origins: string[], undoHere: () => Promise<void>) {
  return inTurn(async () => {
    const all = await allReceived(await theStore());
    const imports = new Set(
      all.flatMap(({ origin, club }) => (origins.includes(origin) && club?.import_id) || []),
    );
    for (const number of imports) {
      await request(`/club/import/past/${number}`, { method: "DELETE" }).catch((error) => {
        if (!NOTHING_TO_UNDO.includes(worded(error).code)) throw error;
      });
      await noteAnswers(
        all.filter(({ club }) => club?.import_id === number),
        () => undefined,
      );
      remember("unpassed", true);
    }
    await undoHere();
  });
}
