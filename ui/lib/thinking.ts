/** The solver on this phone. */

import { thinkerFor } from "../solver/thinker.js";
import type { KitData } from "./kit.ts";
import { networkOf } from "./networks.ts";

/** A stored game gets the networks of today's app. */
export const thinkerOf = (kit: KitData) => thinkerFor(kit.layout, () => networkOf(kit));
