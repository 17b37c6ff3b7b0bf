/** Dice that anyone can check once the secret is revealed. docs/programmers/formats.md gives the formula. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex as hex } from "@noble/hashes/utils.js";
import { Refused } from "../rules/errors.js";

const MAX_SEED = 32;
/** The largest multiple of 6 that a byte can count up to: higher bytes would favour the low faces. */
const UNBIASED_BYTES = 252;
const encoder = new TextEncoder();

/** @param {number} bytes */
export const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export const newSecret = () => randomHex(32);

/** @param {string} text */
export const digestOf = (text) => sha256(encoder.encode(text));

/** @param {string} secret */
export const commitmentTo = (secret) => hex(digestOf(secret));

/** @param {string} seed */
export function checkedSeed(seed) {
  if (!/^[\w-]+$/.test(seed) || seed.length > MAX_SEED) throw new Refused("bad_seed", { longest: MAX_SEED });
  return seed;
}

/** Far quicker than the encoder on a short text. A salt is always ASCII. @param {string} text */
function asciiBytes(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** A game's dice are drawn or checked in a row. @type {{secret: string, keyed: ReturnType<typeof hmac.create>} | undefined} */
let latest;

/** @param {string} secret or a challenge's seed @param {string} label which die, of which throw */
export function fairFace(secret, label) {
  if (latest?.secret !== secret) latest = { secret, keyed: hmac.create(sha256, encoder.encode(secret)) };
  for (let block = 0; ; block++) {
    const stream = latest.keyed.clone().update(asciiBytes(`${label}:${block}`)).digest();
    const byte = stream.find((value) => value < UNBIASED_BYTES);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}
