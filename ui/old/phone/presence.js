/** Whether the app's server answers. Styles then show either `[data-with-server]` or `[data-alone]`. */

import { request } from "../shared/api.js";
import { recall } from "../shared/memory.js";
import { served } from "../shared/places.js";
import { ignoreRefusal, worded } from "../shared/refusals.js";
import { isKept } from "./installing.js";

/** How long a server may take, when the phone can do the same alone. */
export const PATIENCE_MS = 4000;
const RETRY_MS = 10_000;
const page = document.documentElement;

export function isAlone() {
  return page.dataset.server === "away";
}

/**
 * Ask the server, or where it does not answer and the app can do without it, the phone itself.
 * @template T
 * @param {() => Promise<T>} fromServer
 * @param {() => Promise<T>} fromPhone
 */
export async function serverOrPhone(fromServer, fromPhone) {
  if (isAlone()) return fromPhone();
  try {
    return await fromServer();
  } catch (error) {
    const { code } = worded(error);
    // A server that is private or has no solver is still there. If the phone cannot help, its reason stands.
    if (["numba_missing", "private_server"].includes(code))
      return fromPhone().catch(() => Promise.reject(error));
    if (!["unreachable", "database_unavailable"].includes(code) || !isKept()) throw error;
    page.dataset.server = "away";
    return fromPhone();
  }
}

async function touch() {
  if (isAlone()) await request("/healthz", { timeoutMs: PATIENCE_MS });
  page.dataset.server = "here";
  if (recall("unsent", false)) await (await import("./sending.js")).sendGames();
}

/** Notice when the server is back, and send it what was played meanwhile. */
export function keepInTouch() {
  if (!served) return;
  let touching = false;
  const again = async () => {
    if (touching || document.hidden) return;
    touching = true;
    await touch()
      .catch(ignoreRefusal)
      .finally(() => (touching = false));
  };
  again();
  setInterval(again, RETRY_MS);
  addEventListener("online", again);
  document.addEventListener("visibilitychange", again);
}
