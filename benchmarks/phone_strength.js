/** The browser's side of phone_strength.py: plays the games that it is sent, and times each decision. */

import { readFileSync } from "node:fs";

import { analyse } from "../ui/solver/advice.js";
import { choose, warm } from "../ui/solver/bots.js";
import { keepIndex, throwIndex } from "../ui/solver/multisets.js";
import { Network } from "../ui/solver/network.js";
import { review } from "../ui/solver/review.js";
import { Solver } from "../ui/solver/solver.js";

const [NO_THROW, NO_BOX] = [-1, -1];
const { layout, network, level, faces, seeds, record, hints } = JSON.parse(readFileSync(0, "utf8"));
const times = { start: [], refining: [], decision: [], advice: [], review: [] };

/** Wall time counts other programs, and CPU time the compiler's threads: the smaller is nearer the truth. */
function timed(name, work) {
  const [cpuBefore, wallBefore] = [process.cpuUsage(), performance.now()];
  const result = work();
  const { user, system } = process.cpuUsage(cpuBefore);
  times[name].push(Math.min((user + system) / 1000, performance.now() - wallBefore));
  return result;
}

const file = network && new Uint8Array(readFileSync(network)).buffer;
const solver = new Solver(layout);
timed("start", () => {
  if (file) solver.network = new Network(solver.rules, file);
  warm(solver);
});
timed("refining", () => {
  while (!file && !solver.refine());
});

function decide(position, seed) {
  const choice = timed("decision", () => choose(solver, position, level, seed));
  if (hints) timed("advice", () => analyse(solver, position));
  return choice;
}

/** Each turn's three throws, three keeps, box, last throw and announced box, as in a `TurnLog`. */
function play(turns, seed) {
  const sheet = {};
  return turns.map((fresh) => {
    const [throws, keeps] = [Array(3).fill(NO_THROW), Array(3).fill(NO_THROW)];
    let [dice, kept, announced] = [[0, 0, 0, 0, 0], [], null];
    for (let made = 0; ; made++) {
      const toHold = [...kept];
      dice = dice.map((face, at) =>
        toHold.includes(face) ? toHold.splice(toHold.indexOf(face), 1)[0] : fresh[made][at],
      );
      [throws[made], keeps[made]] = [throwIndex(dice), keepIndex(kept)];
      let choice = decide({ sheet, dice, throws: made + 1, sec: !kept.length, announced }, seed);
      if (choice.announce)
        choice = decide({ sheet, dice, throws: 1, announced: (announced = choice.announce) }, seed);
      if (choice.write) {
        sheet[choice.write] = choice.points;
        const { index } = solver.rules.box(choice.write);
        return [...throws, ...keeps, index, throws[made], announced ? index : NO_BOX];
      }
      kept = choice.keep;
    }
  });
}

if (record) timed("review", () => review(solver, record));
const games = faces.map((turns, game) => play(turns, seeds[game]));
console.log(JSON.stringify({ games, times }));
