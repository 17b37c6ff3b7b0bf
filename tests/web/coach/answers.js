/** Reads a question a line, `[fingerprint, setup, task, arguments]`, and prints the coach's answer. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { botLevels } from "../../../ui/lib/coach/bot-levels.ts";
import { compare, explainBest } from "../../../ui/lib/coach/explain.ts";
import { habitOf } from "../../../ui/lib/coach/habits.ts";
import { findMove } from "../../../ui/lib/coach/moves.ts";
import { costliestHabit, shrunkHabit } from "../../../ui/lib/coach/progress.ts";
import { Kit } from "../../../ui/lib/kit.ts";
import { analyse } from "../../../ui/solver/advice.js";
import { kindOf } from "../../../ui/solver/grades.js";
import { Network } from "../../../ui/solver/network.js";
import { Solver } from "../../../ui/solver/solver.js";

const TASKS = {
  analyse: ({ solver }, position) => analyse(solver, position),
  compare({ kit, solver }, position, move) {
    const analysis = analyse(solver, position);
    const [played, better] = [findMove(analysis.options, move), analysis.options[0]];
    const habit = habitOf(kit, { played, better, kind: kindOf(played, better, solver.rules) });
    return { ...compare(kit, analysis, played), cost: better.expected - played.expected, habit };
  },
  everyText({ kit, solver }, position) {
    const analysis = analyse(solver, position);
    const [, ...others] = analysis.options;
    return { best: explainBest(kit, analysis), others: others.map((other) => compare(kit, analysis, other)) };
  },
  progress: (_, lessons) => ({ costliest: costliestHabit(lessons), shrunk: shrunkHabit(lessons) }),
  botLevels: (_, lesson) => botLevels(lesson),
};
const known = new Map();

function open(data, network) {
  const solver = new Solver(data.layout);
  if (network) solver.network = new Network(solver.rules, new Uint8Array(readFileSync(network)).buffer);
  return { kit: new Kit(data), solver };
}

for await (const line of createInterface({ input: process.stdin })) {
  const [fingerprint, setup, task, args] = JSON.parse(line);
  if (setup) known.set(fingerprint, open(...setup));
  console.log(JSON.stringify(TASKS[task](known.get(fingerprint), ...args)));
}
