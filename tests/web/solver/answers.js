/** Reads a question a line, `[key, setup, task, arguments]`, and prints the answer of the browser's solver.
 * A key's setup comes with its first question only. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { analyse } from "../../../ui/solver/advice.js";
import { choose, warm } from "../../../ui/solver/bots.js";
import { Network } from "../../../ui/solver/network.js";
import { playTurn, seededDice } from "../../../ui/solver/playing.js";
import { review, reviewSeat } from "../../../ui/solver/review.js";
import { Solver } from "../../../ui/solver/solver.js";
import { Turn } from "../../../ui/solver/turn.js";
import { rightGamble, winningChances } from "../../../ui/solver/winning.js";

/** Each position of a bot's whole game, with its choice. */
function play(solver, level, seed) {
  const [roll, decisions] = [seededDice(seed), []];
  let sheet = {};
  for (const _ of solver.rules.boxes)
    sheet = playTurn(sheet, roll, (position) => {
      decisions.push([position, choose(solver, position, level, seed)]);
      return decisions.at(-1)[1];
    });
  return decisions;
}

/** The part of an analysis that Python has too. */
function advise(solver, position) {
  const { exact, approximate, options } = analyse(solver, position);
  return { exact, approximate, options: options.map(({ endings, ...option }) => option) };
}

const tableSizes = (solver) => solver.estimator.tables.map(({ values }) => values.length);

function byNetwork({ rules, network }, sheet) {
  const state = rules.stateOf(sheet);
  return new Turn(rules).plan(network.writes(state), state.banked).expected;
}

const TASKS = { byNetwork, advise, choose, review, reviewSeat, warm, play, tableSizes, rightGamble, winningChances };
const solvers = new Map();

function newSolver({ layout, network, rough }) {
  const solver = new Solver(layout);
  if (network) solver.network = new Network(solver.rules, new Uint8Array(readFileSync(network)).buffer);
  else if (!rough) while (!solver.refine());
  return solver;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [key, setup, task, args] = JSON.parse(line);
  try {
    if (setup) solvers.set(key, newSolver(setup));
    console.log(JSON.stringify(TASKS[task](solvers.get(key), ...args) ?? null));
  } catch ({ code, details, stack }) {
    console.log(JSON.stringify(code ? { code, details } : { crash: stack }));
  }
}
