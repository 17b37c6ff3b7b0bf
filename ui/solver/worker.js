/** Answers `thinker.js`. This is the only part of the solver that reads a clock. */

import { Refused } from "../engine/rules/errors.js";
import { analyse } from "./advice.js";
import { choose, warm } from "./bots.js";
import { Network } from "./network.js";
import { review, reviewSeat } from "./review.js";
import { Solver } from "./solver.js";

/** @import { Layout } from "./types.js" */

/** @type {Record<string, (solver: Solver, ...args: any[]) => unknown>} */
const TASKS = { analyse, choose, review, reviewSeat, warm };
const PULSE_MS = 1000;
const RULE_SETS_KEPT = 2;

/** By fingerprint, the latest used last. @type {Map<string, {solver: Solver, refined?: Promise<void>}>} */
const kept = new Map();
let lastPulse = 0;

function pulse() {
  if (performance.now() - lastPulse < PULSE_MS) return;
  lastPulse = performance.now();
  postMessage({});
}

/** It takes seconds, so it gives way to requests. A network that comes meanwhile makes it needless.
 * @param {Solver} solver */
async function refine(solver) {
  do await new Promise((wake) => setTimeout(wake));
  while (!solver.network && !solver.refine());
}

/** @param {Layout} layout @param {ArrayBuffer | undefined} network @param {boolean} patient */
async function solverFor(layout, network, patient) {
  const entry = kept.get(layout.fingerprint) ?? { solver: new Solver(layout, pulse) };
  const { solver } = entry;
  kept.delete(layout.fingerprint);
  kept.set(layout.fingerprint, entry);
  for (const old of [...kept.keys()].slice(0, -RULE_SETS_KEPT)) kept.delete(old);
  if (network) solver.network ??= new Network(solver.rules, network);
  if (!solver.network) entry.refined ??= refine(solver);
  if (patient) await entry.refined;
  return solver;
}

onmessage = async ({ data: { id, layout, network, patient, task, args } }) => {
  pulse();
  try {
    const solver = await solverFor(layout, network, patient);
    postMessage({ id, answer: TASKS[task](solver, ...args) });
  } catch (error) {
    if (!(error instanceof Refused)) console.error(error);
    const { code, details } = error instanceof Refused ? error : new Refused("thinker_failed");
    postMessage({ id, refusal: { code, details } });
  }
};
