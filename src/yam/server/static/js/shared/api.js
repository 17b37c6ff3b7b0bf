/** Requests to the server. Whatever goes wrong is a `Refusal`, with a sentence to show. */

import { _ } from "./i18n.js";

const TIMEOUT_MS = 30_000;

export class Refusal extends Error {
  /** @param {string} code the server's code, or `unreachable` @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * GET, or POST if there is a body. A `FormData` body goes as a form, any other as JSON.
 * @param {string} path
 * @param {{body?: unknown, method?: string, token?: string | null, key?: string}} [options] `key` is the Idempotency-Key.
 * @returns {Promise<any>} the JSON answer, or null if it is empty
 */
export async function request(path, { body, method = body === undefined ? "GET" : "POST", token, key } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = new Headers({ Accept: "application/json" });
  if (isJson) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const unreachable = new Refusal("unreachable", _("The server does not answer. Check the network, then try again."));
  let response, answer;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(path, { method, headers, signal, body: isJson ? JSON.stringify(body) : body });
    answer = JSON.parse((await response.text()) || "null");
  } catch {
    throw unreachable;
  }
  if (response.ok) return answer;
  throw answer?.error ? new Refusal(answer.error.code, answer.error.message) : unreachable;
}

/** 128 random bits. `crypto.randomUUID` does not exist over plain http. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
