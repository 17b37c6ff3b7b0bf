/** Advice, the bots and the review, worked out away from the page by one worker. */

/** @import { Layout, Thinker } from "./types.js" */

// Nothing tells a page that its worker was killed. A busy one speaks every second, so silence does.
const SILENCE_MS = 6000;
const MOST_TRIES = 3;

/** @type {Map<number, {request: object, tries: number, resolve: (answer: any) => void, reject: (refusal: object) => void}>} */
const waiting = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
let watchdog = 0;

/**
 * @param {Layout} layout
 * @param {Record<string, string>} files the URL of each file of `yam.web.weights.solver_files`
 * @returns {Thinker}
 */
export function thinkerFor(layout, files) {
  const path = files[`networks/${layout.fingerprint}.bin`];
  const network = path ? new URL(path, document.baseURI).href : null;
  /** @param {keyof Thinker} task @returns {(...args: unknown[]) => Promise<any>} */
  const asking =
    (task) =>
    (...args) =>
      new Promise((resolve, reject) => {
        const request = { id: ++lastId, layout, network, task, args };
        (worker ??= start()).postMessage(request);
        waiting.set(request.id, { request, tries: 1, resolve, reject });
        if (waiting.size === 1) watch();
      });
  return {
    advise: asking("advise"),
    choose: asking("choose"),
    review: asking("review"),
    warm: asking("warm"),
  };
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = restart;
  started.onmessage = ({ data: { id, answer, refusal } }) => {
    if (refusal) waiting.get(id)?.reject(refusal);
    else waiting.get(id)?.resolve(answer);
    waiting.delete(id);
    watch();
  };
  return started;
}

function watch() {
  clearTimeout(watchdog);
  if (waiting.size) watchdog = setTimeout(restart, SILENCE_MS);
}

/** A request carries all that it needs, so a new worker can simply be asked again. */
function restart() {
  worker?.terminate();
  worker = null;
  for (const [id, asked] of waiting) {
    if (asked.tries++ < MOST_TRIES) {
      (worker ??= start()).postMessage(asked.request);
    } else {
      waiting.delete(id);
      asked.reject({ code: "thinker_failed", details: {} });
    }
  }
  watch();
}
