/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Over plain http a browser has no `crypto.subtle`. */

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((other) => other >= number || number % other),
);

/**
 * The first 32 bits after the point of a prime's root, in exact arithmetic.
 * @param {number} prime
 * @param {bigint} degree
 */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 40n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => rootBits(prime, 3n));

/** Shared by every call: making typed arrays would cost more than the hashing. */
const words = new Int32Array(64);
const state = new Int32Array(8);

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** Stir the first 16 `words` into `state`. */
function compress() {
  for (let round = 16; round < 64; round++) {
    const early = words[round - 15];
    const late = words[round - 2];
    const stirred =
      (rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3)) +
      (rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10));
    words[round] = words[round - 16] + words[round - 7] + stirred;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
  for (let round = 0; round < 64; round++) {
    const choice =
      h +
      (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
      ((e & f) ^ (~e & g)) +
      ROUND_CONSTANTS[round] +
      words[round];
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + choice) | 0;
    d = c;
    c = b;
    b = a;
    a = (choice + majority) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (state[index] += word));
}

/** Put a block into `words`, with the end mark if the bytes end in it. @param {Uint8Array} bytes */
function load(bytes, start = 0) {
  words.fill(0, 0, 16);
  for (let at = start; at < start + BLOCK && at <= bytes.length; at++)
    words[(at - start) >> 2] |= (at < bytes.length ? bytes[at] : 0x80) << (24 - 8 * (at & 3));
}

/**
 * The hash of a message of less than 512 MB, which follows `before` bytes that left the state at `from`.
 * @param {Int32Array} from @param {number} before @param {Uint8Array} message
 */
function finish(from, before, message) {
  const padded = Math.ceil((message.length + 9) / BLOCK) * BLOCK;
  state.set(from);
  for (let start = 0; start < padded; start += BLOCK) {
    load(message, start);
    if (start + BLOCK === padded) words[15] = (before + message.length) * 8;
    compress();
  }
  const digest = new Uint8Array(32);
  for (let at = 0; at < 32; at++) digest[at] = state[at >> 2] >>> (24 - 8 * (at & 3));
  return digest;
}

/** @param {Uint8Array} message */
export const sha256 = (message) => finish(START, 0, message);

/** The HMAC under one key, whose own half of the work is done once. @param {Uint8Array} key */
export function hmacUnder(key) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  const [inner, outer] = [0x36, 0x5c].map((mask) => {
    state.set(START);
    load(block.map((byte) => byte ^ mask));
    compress();
    return state.slice();
  });
  return (/** @type {Uint8Array} */ message) => finish(outer, BLOCK, finish(inner, BLOCK, message));
}
