/** Whatever the server, the engine or the solver refuses has a sentence. Any other error is a fault, and is thrown on. */

import { boxName } from "./box-names.ts";
import { _, explain } from "./i18n.ts";
import type { Kit } from "./kit.ts";

/** The refusals after which asking again may do. */
export const PASSING = ["unreachable", "server_busy", "too_many_requests"];

export class Refusal extends Error {
  code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** How the engine and the solver refuse. */
export interface BareRefusal {
  code: string;
  details: Record<string, unknown>;
}

export function unreachable() {
  return new Refusal("unreachable", _("The server does not answer. Check the network, then try again."));
}

export function isRefusal(error: unknown): error is Refusal | BareRefusal {
  const bare = error as Partial<BareRefusal> | undefined;
  return error instanceof Refusal || Boolean(bare?.code && bare.details);
}

/** `kit` names the boxes. */
export function worded(error: unknown, kit?: Kit): Refusal {
  if (!isRefusal(error)) throw error;
  if (error instanceof Refusal) return error;
  const details = Object.entries(error.details).map(([name, value]) => {
    if (name === "cause") return [name, worded(value, kit).message];
    if (Array.isArray(value)) return [name, value.join(" ")];
    const isBox = kit?.boxes.has(String(value)) && ["box", "first"].includes(name);
    return [name, kit && isBox ? boxName(kit, String(value)) : value];
  });
  return new Refusal(error.code, explain(error.code, Object.fromEntries(details)));
}

/** For work that nobody waits for. */
export function ignoreRefusal(error: unknown) {
  if (!isRefusal(error)) throw error;
}
