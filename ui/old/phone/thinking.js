/** The solver on this phone. */

import { thinkerFor } from "../../solver/thinker.js";
import { asset } from "../shared/places.js";

export async function thinkerOf(layout) {
  const found = fetch(asset(`networks/${layout.fingerprint}.bin`)).then((answer) =>
    answer.ok ? answer.arrayBuffer() : undefined,
  );
  return thinkerFor(layout, () => found);
}
