/** Names that may be slips of the finger for one another. */

import { fold } from "../../engine/rules/text.js";

const SHORTEST_QUERIED = 3;
const SHORTEST_WITH_TWO_SLIPS = 8;

/** Whether so many letters added, dropped, changed or swapped turn one text into the other. */
function within(slips: number, one: string, other: string): boolean {
  if (one === other) return true;
  if (!slips || Math.abs(one.length - other.length) > slips) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const restsMatch = (skipped: number, otherSkipped: number) =>
    within(slips - 1, one.slice(same + skipped), other.slice(same + otherSkipped));
  const swapped = one[same] === other[same + 1] && one[same + 1] === other[same];
  return restsMatch(1, 1) || restsMatch(1, 0) || restsMatch(0, 1) || (swapped && restsMatch(2, 2));
}

/** The first known name that a new one is close to. A name that is known itself is close to none. */
export function nearName(typed: string, known: string[]): string | undefined {
  const key = fold(typed);
  const keys = known.map(fold);
  if (keys.includes(key)) return undefined;
  return known.find((_name, place) => {
    const other = keys[place] ?? "";
    const length = Math.min(key.length, other.length);
    return length >= SHORTEST_QUERIED && within(length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1, key, other);
  });
}
