/** Dice that anyone can check once the secret is revealed. docs/players/dice.md gives the formula. */

import { hmac, sha256 } from "../../fairness/sha256.js";

/** The largest multiple of 6 that a byte can count up to: higher bytes would favour the low faces. */
const UNBIASED_BYTES = 252;
const encoder = new TextEncoder();

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number} bytes */
export const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export const newSecret = () => randomHex(32);

/** @param {string} text */
export const digestOf = (text) => sha256(encoder.encode(text));

/** @param {string} secret */
export const commitmentTo = (secret) => hex(digestOf(secret));

/** @param {string} secret @param {string} label `seat:turn:throw:position:salt` */
export function fairFace(secret, label) {
  for (let block = 0; ; block++) {
    const stream = hmac(encoder.encode(secret), encoder.encode(`${label}:${block}`));
    const byte = stream.find((value) => value < UNBIASED_BYTES);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}
