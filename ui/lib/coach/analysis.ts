/** Ask the solver on this phone about a position. */

import { useEffect, useState } from "preact/hooks";
import type { Analysis, Sheet } from "../../solver/types.js";
import type { Kit } from "../kit.ts";
import { ignoreRefusal } from "../refusals.ts";
import { thinkerOf } from "../thinking.ts";
import { type Position, positionOf } from "./moves.ts";

/** With either, moves are ranked by their chances. */
export interface Stakes {
  target?: number | null;
  rivals?: Sheet[];
}

export function analyse(kit: Kit, position: Position, stakes: Stakes = {}): Promise<Analysis> {
  const { throw: throws, ...rest } = positionOf(position);
  return thinkerOf(kit.data).analyse({ ...rest, throws, ...stakes });
}

/** Nothing until it is ready. */
export function useAnalysis(kit: Kit, position: Position) {
  const [known, setKnown] = useState<{ position: Position; analysis: Analysis }>();
  useEffect(() => {
    analyse(kit, position).then((analysis) => setKnown({ position, analysis }), ignoreRefusal);
  }, [kit, position]);
  return known?.position === position ? known.analysis : undefined;
}
