/** Answers `thinker.js`. This is the only part of the solver that fetches, or reads a clock. */

import { advise, choose, warm } from "./bots.js";
import { Network } from "./network.js";
import { review } from "./review.js";
import { Refusal } from "./rules.js";
import { COLUMN_STATES, Solver, STOPGAP_STATES } from "./solver.js";

/** @import { Layout } from "./types.js" */

/** @type {Record<string, (solver: Solver, ...args: any[]) => unknown>} */
const TASKS = { advise, choose, review, warm };
const PULSE_MS = 1000;
const DOWNLOAD_WAIT_MS = 3000;
const RETRY_MS = 15_000;
const RULE_SETS_KEPT = 2;

/** @type {Map<string, {solver: Solver, ready: Promise<unknown> | null, triedAt: number}>} */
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

/** @param {Layout} layout @param {string | null} url */
async function solverFor(layout, url) {
  const key = `${layout.fingerprint} ${url}`;
  const entry = kept.get(key) ?? {
    solver: new Solver(layout, url ? STOPGAP_STATES : COLUMN_STATES, pulse),
    ready: null,
    triedAt: -Infinity,
  };
  kept.delete(key);
  kept.set(key, entry);
  for (const old of [...kept.keys()].slice(0, -RULE_SETS_KEPT)) kept.delete(old);
  if (url && !entry.solver.network && performance.now() - entry.triedAt > RETRY_MS) {
    entry.triedAt = performance.now();
    const downloaded = download(entry.solver, url);
    // Only the first try is waited for. A network that comes later serves from then on.
    entry.ready ??= Promise.race([downloaded, new Promise((done) => setTimeout(done, DOWNLOAD_WAIT_MS))]);
  }
  await entry.ready;
  return entry.solver;
}

onmessage = async ({ data: { id, layout, network, task, args } }) => {
  pulse();
  try {
    postMessage({ id, answer: TASKS[task](await solverFor(layout, network), ...args) });
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const { code, details } = error instanceof Refusal ? error : new Refusal("thinker_failed");
    postMessage({ id, refusal: { code, details } });
  }
};
