/** Whether the app's server answers. */

import { signal } from "@preact/signals";
import { request } from "./api.ts";
import { isKept } from "./installing.ts";
import { recall } from "./memory.ts";
import { served } from "./places.ts";
import { ignoreRefusal, worded } from "./refusals.ts";

/** How long a server may take, when the phone can do the same alone. */
export const PATIENCE_MS = 4000;
const RETRY_MS = 10_000;

/** True on a static host, and while the app's server is away. The service worker marks a page that it stood in for. */
export const alone = signal(!served || document.documentElement.hasAttribute("data-stand-in"));

/** Ask the server, or where it does not answer and the app can do without it, the phone itself. */
export async function serverOrPhone<Answer>(
  fromServer: () => Promise<Answer>,
  fromPhone: () => Promise<Answer>,
) {
  if (alone.peek()) return fromPhone();
  try {
    return await fromServer();
  } catch (error) {
    const { code } = worded(error);
    // A server that is private or has no solver is still there. If the phone cannot help, its reason stands.
    if (["numba_missing", "private_server"].includes(code))
      return fromPhone().catch(() => Promise.reject(error));
    if (!["unreachable", "database_unavailable"].includes(code) || !isKept()) throw error;
    alone.value = true;
    return fromPhone();
  }
}

/** A phone with no club keeps its friends' games for when it has one, and asks once a page. */
let hasPassedOn = false;

async function touch() {
  if (alone.peek()) await request("/healthz", { timeoutMs: PATIENCE_MS });
  alone.value = false;
  if (recall("unsent", false)) await (await import("./sending.ts")).sendGames();
  if (hasPassedOn || !recall("unpassed", false)) return;
  await (await import("./history/to-club.ts")).passToClub();
  hasPassedOn = true;
}

/** Notice when the server is back, and send it what was played meanwhile. */
export function keepInTouch() {
  if (!served) return;
  let touching = false;
  async function again() {
    if (touching || document.hidden) return;
    touching = true;
    try {
      await touch().catch(ignoreRefusal);
    } finally {
      touching = false;
    }
  }
  again();
  setInterval(again, RETRY_MS);
  addEventListener("online", again);
  document.addEventListener("visibilitychange", again);
}
