/** The solver on this phone. */

import { thinkerFor } from "../solver/thinker.js";
import { request } from "./api.ts";
import type { Layout } from "./kit.ts";
import { asset } from "./places.ts";

/** A stored game gets the networks of today's app. */
export async function thinkerOf(layout: Layout) {
  const pathsByRules = await request<Record<string, string[] | undefined>>(asset("networks.json"));
  const paths = pathsByRules[layout.fingerprint] ?? [];
  return thinkerFor(layout, Object.fromEntries(paths.map((path) => [path, asset(path)])));
}
