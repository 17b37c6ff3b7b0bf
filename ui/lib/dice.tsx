/** Dice to look at, and what a tap on one holds. */

/** A finger that lands this soon was on its way before she could see what the last tap held. */
const REACTION_MS = 300;

export function Die({ face }: { face: number }) {
  return <span class="die" data-face={face} />;
}

/** A line of dice, which a screen reader reads as their faces. */
export function Dice({ faces, large }: { faces: number[]; large?: boolean }) {
  return (
    <span class={large ? "dice large" : "dice"} role="img" aria-label={faces.join(" ")}>
      {faces.map((face) => (
        <Die face={face} />
      ))}
    </span>
  );
}

/**
 * A tap holds every die of a face, and releases one alone. benchmarks/holds.py compares the other ways.
 * `toggle` releases a die, or holds it along with others.
 */
export function tapsOnDice(toggle: (position: number, along: number[]) => void) {
  let latest = { along: [] as number[], at: 0 };
  return (faces: number[], held: number[], position: number, at: number) => {
    // She is tapping her three sixes one by one, and wants them all.
    if (latest.along.includes(position) && at - latest.at < REACTION_MS) {
      latest.at = at;
      return;
    }
    const free = [...faces.keys()].filter((other) => !held.includes(other));
    const twins = free.filter((other) => other !== position && faces[other] === faces[position]);
    latest = { along: free.includes(position) ? twins : [], at };
    toggle(position, latest.along);
  };
}
