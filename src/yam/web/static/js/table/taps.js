/** Double taps. The server answers faster than a finger bounces, so `step` alone would let both through. */

const BOUNCE_MS = 400;

let last = { what: "", at: 0 };

/** Whether this tap repeats the one just before it, too soon to be meant. @param {string} what */
export function isBounce(what) {
  const at = performance.now();
  if (what === last.what && at - last.at < BOUNCE_MS) return true;
  last = { what, at };
  return false;
}

/** Note a tap that may be repeated freely. It tells the taps on either side of it apart. */
export function noteTap() {
  last = { what: "", at: 0 };
}
