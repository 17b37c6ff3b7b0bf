/** Answers `thinker.js`. This is the only part of the solver that fetches, or reads a clock. */

import { Refused } from "../engine/rules/errors.js";
import { advise, choose, warm } from "./bots.js";
import { Network } from "./network.js";
import { review } from "./review.js";
import { Solver } from "./solver.js";

/** @import { Layout } from "./types.js" */

/** @type {Record<string, (solver: Solver, ...args: any[]) => unknown>} */
const TASKS = { advise, choose, review, warm };
/** These wait for the refined tables. A bot plays on meanwhile with the rough ones. */
const PATIENT_TASKS = ["advise", "review"];
const PULSE_MS = 1000;
const DOWNLOAD_WAIT_MS = 3000;
const RETRY_MS = 15_000;
const RULE_SETS_KEPT = 2;

/** @type {Map<string, {solver: Solver, ready?: Promise<unknown>, refined?: Promise<void>, triedAt: number}>} */
const kept = new Map();
let lastPulse = 0;

function pulse() {
  if (performance.now() - lastPulse < PULSE_MS) return;
  lastPulse = performance.now();
  postMessage({});
}

/** Without its network a solver plays more roughly, which is better than a table that waits.
 * @param {Solver} solver @param {string} url */
async function download(solver, url) {
  try {
    const response = await fetch(url);
    solver.network = new Network(solver.rules, await response.arrayBuffer());
  } catch (error) {
    console.warn(`No network at ${url}`, error);
  }
}

/** @param {number} ms */
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** It takes seconds, so it gives way to requests.
 * @param {Solver} solver */
async function refine(solver) {
  do await sleep(0);
  while (!solver.refine());
}

/** @param {Layout} layout @param {string | null} url @param {boolean} patient */
async function solverFor(layout, url, patient) {
  const key = `${layout.fingerprint} ${url}`;
  const entry = kept.get(key) ?? { solver: new Solver(layout, pulse), triedAt: -Infinity };
  kept.delete(key);
  kept.set(key, entry);
  for (const old of [...kept.keys()].slice(0, -RULE_SETS_KEPT)) kept.delete(old);
  if (url && !entry.solver.network && performance.now() - entry.triedAt > RETRY_MS) {
    entry.triedAt = performance.now();
    const downloaded = download(entry.solver, url);
    // Only the first try is waited for. A network that comes later serves from then on.
    entry.ready ??= Promise.race([downloaded, sleep(DOWNLOAD_WAIT_MS)]);
  }
  if (!url) entry.refined ??= refine(entry.solver);
  await entry.ready;
  if (patient) await entry.refined;
  return entry.solver;
}

onmessage = async ({ data: { id, layout, network, task, args } }) => {
  pulse();
  try {
    const solver = await solverFor(layout, network, PATIENT_TASKS.includes(task));
    postMessage({ id, answer: TASKS[task](solver, ...args) });
  } catch (error) {
    if (!(error instanceof Refused)) console.error(error);
    const { code, details } = error instanceof Refused ? error : new Refused("thinker_failed");
    postMessage({ id, refusal: { code, details } });
  }
};
