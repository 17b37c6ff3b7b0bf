/** A finished game, from this phone or from the server, ready for the solver to review. */

import { Refused } from "../../engine/rules/errors.js";
import type { Decision, GameRecord, SeatReview } from "../../solver/types.js";
import { request } from "../api.ts";
import { Kit, type KitData } from "../kit.ts";
import { storeWithCarriedGame } from "../phone-games.ts";
import { thinkerOf } from "../thinking.ts";

export interface GameAddress {
  id: string;
  /** Whether this phone ran it. */
  local: boolean;
}

export interface FinishedGame {
  kit: Kit;
  record: GameRecord;
}

/** One player's part in a game. */
export interface PlayedGame extends GameAddress {
  seat: number;
}

/** Refusals that no later try can lift, and that say nothing about other games. */
export const FAULTS_OF_ONE_GAME = ["game_not_found", "game_damaged", "game_not_over", "review_needs_dice"];

export async function loadGame({ id, local }: GameAddress): Promise<FinishedGame> {
  if (!local) {
    const path = `/api/games/${encodeURIComponent(id)}`;
    const [kit, record] = await Promise.all([
      request<KitData>(`${path}/kit`),
      request<GameRecord>(`${path}/record`),
    ]);
    return { kit: new Kit(kit), record };
  }
  const store = await storeWithCarriedGame();
  const stored = await store.load(id);
  if (!stored) throw new Refused("game_not_found");
  const { summary, entries: events } = stored;
  return {
    kit: new Kit((await store.kit(summary.kit)) as KitData),
    record: { seats: summary.seats, events },
  };
}

/** Quicker than the whole table's review. */
export async function reviewSeat(game: PlayedGame) {
  const { kit, record } = await loadGame(game);
  return { kit, review: await thinkerOf(kit.data).reviewSeat(record, game.seat) };
}

/** Her decisions, each with its whole sheet. */
export function decisionsOf({ decisions }: SeatReview): Decision[] {
  let sheet = {};
  return decisions.map(({ written, ...rest }) => {
    sheet = { ...sheet, ...written };
    return { ...rest, sheet };
  });
}

export const isMistake = ({ kind }: Pick<Decision, "kind">) => Boolean(kind) && kind !== "gamble";
