/** Advice, the bots and the review, worked out away from the page by one worker. */

/** @import { Layout, Thinker } from "./types.js" */

// Nothing tells a page that its worker was killed. A busy one speaks every second, so silence does.
const SILENCE_MS = 6000;
const MOST_TRIES = 3;
const BOT_WAIT_MS = 3000;

/** @type {Map<number, {request: object, tries: number, resolve: (answer: any) => void, reject: (refusal: object) => void}>} */
const waiting = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
let watchdog = 0;

/**
 * @param {Layout} layout
 * @param {() => Promise<ArrayBuffer | undefined>} findNetwork asked at each question, since one may come later
 * @returns {Thinker}
 */
export function thinkerFor(layout, findNetwork) {
  /** @type {Promise<undefined> | undefined} */
  let tooLate;
  /** Without its network a bot plays more roughly, which is better than a table that waits. */
  const networkInTime = () => {
    tooLate ??= new Promise((giveUp) => setTimeout(giveUp, BOT_WAIT_MS));
    return Promise.race([findNetwork().catch(() => undefined), tooLate]);
  };
  /** A patient task waits for the network, or where there is none, for the refined tables.
   * @param {keyof Thinker} task @param {{patient: boolean}} manner @returns {(...args: unknown[]) => Promise<any>} */
  const asking =
    (task, { patient }) =>
    async (...args) =>
      send({ layout, network: await (patient ? findNetwork() : networkInTime()), patient, task, args });
  return {
    analyse: asking("analyse", { patient: true }),
    review: asking("review", { patient: true }),
    reviewSeat: asking("reviewSeat", { patient: true }),
    choose: asking("choose", { patient: false }),
    warm: asking("warm", { patient: false }),
  };
}

/** @param {object} question */
function send(question) {
  return new Promise((resolve, reject) => {
    const request = { id: ++lastId, ...question };
    (worker ??= start()).postMessage(request);
    waiting.set(request.id, { request, tries: 1, resolve, reject });
    if (waiting.size === 1) watch();
  });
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
