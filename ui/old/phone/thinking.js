/** The solver on this phone. */

import { request } from "../shared/api.js";
import { asset } from "../shared/places.js";
import { thinkerFor } from "../../solver/thinker.js";

/** A stored game gets the networks of today's app. @param {import("../shared/kit.js").Layout} layout */
export async function thinkerOf(layout) {
  /** @type {Record<string, string[] | undefined>} */
  const pathsByRules = await request(asset("networks.json"));
  const paths = pathsByRules[layout.fingerprint] ?? [];
  return thinkerFor(layout, Object.fromEntries(paths.map((path) => [path, asset(path)])));
}
