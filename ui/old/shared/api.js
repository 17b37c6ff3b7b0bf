/** Requests to the server. Whatever goes wrong is a `Refusal`, with a sentence to show. */

import { Refusal, unreachable, worded } from "./refusals.js";

const TIMEOUT_MS = 30_000;
/** For a club's whole history, in or out. */
export const FILE_TIMEOUT_MS = 240_000;
const RETRY_MS = 2000;

/** @param {Response} response */
const readJson = async (response) => JSON.parse((await response.text()) || "null");

/**
 * GET, or POST if there is a body. A `FormData` body goes as a form, any other as JSON.
 * @param {string} path
 * @param {{body?: unknown, method?: string, token?: string | null, key?: string, timeoutMs?: number, read?: (response: Response) => Promise<unknown>}} [options]
 *   `key` is the Idempotency-Key, and `read` is for an answer that is not JSON.
 * @returns {Promise<any>} the JSON answer, or null if it is empty
 */
export async function request(
  path,
  {
    body,
    method = body === undefined ? "GET" : "POST",
    token,
    key,
    timeoutMs = TIMEOUT_MS,
    read = readJson,
  } = {},
) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = new Headers({ Accept: "application/json" });
  if (isJson) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  let response, answer;
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    response = await fetch(path, { method, headers, signal, body: isJson ? JSON.stringify(body) : body });
    answer = await (response.ok ? read : readJson)(response);
  } catch {
    throw unreachable();
  }
  if (response.ok) return answer;
  throw answer?.error ? new Refusal(answer.error.code, answer.error.message) : unreachable();
}

/** Ask again while the refusal has one of these codes. @template T @param {string[]} codes @param {number} retries @param {() => Promise<T>} ask */
export async function insisting(codes, retries, ask) {
  for (; ; retries--) {
    try {
      return await ask();
    } catch (error) {
      if (!retries || !codes.includes(worded(error).code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** 128 random bits. `crypto.randomUUID` does not exist over plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The keys of requests that got no answer. @type {Map<string, string>} */
const unansweredKeys = new Map();

/**
 * A POST that takes effect once, even if it is sent again because its answer was lost.
 * @param {string} path @param {unknown} body @param {string | null} [token] @param {number} [timeoutMs]
 */
export async function postOnce(path, body, token, timeoutMs) {
  const what = JSON.stringify([path, body]);
  const key = unansweredKeys.get(what) ?? randomId();
  unansweredKeys.set(what, key);
  const answer = await request(path, { body, token, key, timeoutMs });
  unansweredKeys.delete(what);
  return answer;
}
