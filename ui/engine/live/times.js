/** The time, and whether anyone is looking. Tests bring their own. */

/**
 * @typedef {object} Clock
 * @property {() => number} wallMs for events
 * @property {() => number} steadyMs for deadlines
 * @property {(ms: number, ring: () => void) => () => void} after returns how to cancel
 * @property {() => boolean} awake
 * @property {(listener: () => void) => () => void} onSleepOrWake returns how to stop
 */

/** @type {Clock} */
export const PAGE_CLOCK = {
  wallMs: () => Date.now(),
  steadyMs: () => Math.floor(performance.now()),
  after(ms, ring) {
    const timer = setTimeout(ring, ms);
    return () => clearTimeout(timer);
  },
  awake: () => !document.hidden,
  onSleepOrWake(listener) {
    document.addEventListener("visibilitychange", listener);
    return () => document.removeEventListener("visibilitychange", listener);
  },
};
