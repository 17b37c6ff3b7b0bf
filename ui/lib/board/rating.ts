/** Ratings from the head-to-head figures alone: the Bradley-Terry model, which ignores the order of games. */

/** How often a player was ahead of this rival, level with her and behind her. */
export interface Duel {
  name: string;
  ahead: number;
  level: number;
  behind: number;
}

const AVERAGE = 1000;
/** Elo's scale: 400 points more are odds of ten to one. */
const POINTS_A_TENFOLD = 400;
/** Each player starts with this many ties against an average one, so that one game moves her little. */
const PRIOR_TIES = 20;
const MOST_ROUNDS = 200;
const SETTLED = 1e-6;

/** Whoever has met nobody has no rating. */
export function ratings(duels: Map<string, Duel[]>): Map<string, number> {
  const met = [...duels].filter(([, hers]) => hers.length);
  const strengths = new Map(met.map(([name]) => [name, 1]));
  const strengthOf = (name: string) => strengths.get(name) ?? 1;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = new Map(strengths);
    for (const [name, hers] of met) strengths.set(name, fitted(strengthOf(name), hers, strengthOf));
    centre(strengths);
    if ([...before].every(([name, old]) => Math.abs(strengthOf(name) / old - 1) <= SETTLED)) break;
  }
  const rating = (strength: number) => Math.round(AVERAGE + POINTS_A_TENFOLD * Math.log10(strength));
  return new Map([...strengths].map(([name, strength]) => [name, rating(strength)]));
}

/** A step towards the strength at which she is expected to win as often as she did. */
function fitted(hers: number, duels: Duel[], strengthOf: (name: string) => number): number {
  let gained = PRIOR_TIES / 2 / (hers + 1);
  let conceded = gained;
  for (const { name, ahead, level, behind } of duels) {
    const theirs = strengthOf(name);
    gained += ((ahead + level / 2) * theirs) / (hers + theirs);
    conceded += (behind + level / 2) / (hers + theirs);
  }
  return gained / conceded;
}

/** In the end the average player wins half her duels. Left alone, a long history gets there slowly. */
function centre(strengths: Map<string, number>) {
  const chance = [...strengths.values()].reduce((sum, one) => sum + one / (one + 1), 0) / strengths.size;
  for (const [name, one] of strengths) strengths.set(name, (one * (1 - chance)) / chance);
}
