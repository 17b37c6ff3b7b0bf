/** The table's link to one game, wherever that game runs. */

import type { KitData } from "../../../lib/kit.ts";
import type { Refusal } from "../../../lib/refusals.ts";
import type { Charm, State, You } from "../state.ts";
import type { ServerLink } from "./server.ts";

/** The socket's messages, and three of the link's own. */
export type Message =
  | { type: "state"; state: State }
  | ({ type: "you" } & You)
  | { type: "hold"; seat: number; step: number; hold: number[] }
  | ({ type: "charm" } & Charm)
  | { type: "error"; error: { code?: string; message: string } }
  | { type: "heartbeat" }
  | { type: "kit"; kit: KitData }
  | { type: "link"; up: boolean }
  | { type: "gone"; reason: string };

export interface Link {
  /** Empty for a spectator. */
  id: string;
  /** For what involves other devices. */
  server: ServerLink | null;
  open(onMessage: (message: Message) => void): void;
  command(command: object): Promise<Refusal | null>;
  /** Send a hold or a charm, which may be lost. */
  tell(message: object): void;
  /** As JSON. */
  record(): Promise<string>;
  /** The address of the rematch, with this device in its seats; null if that game was deleted. */
  follow(id: string): Promise<string | null>;
  /** Where to go from the results. */
  pages(): Promise<{ review: string; history: string; pdf?: string }>;
}
