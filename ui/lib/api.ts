/** Requests to the server. Whatever goes wrong is a `Refusal`, with a sentence to show. */

import { language } from "./i18n.ts";
import { Refusal, unreachable, worded } from "./refusals.ts";

const TIMEOUT_MS = 30_000;
/** For a club's whole history, in or out. */
export const FILE_TIMEOUT_MS = 240_000;
const RETRY_MS = 2000;

interface Options<Answer> {
  /** A `FormData` or a `Blob` goes as it is, and anything else as JSON. */
  body?: unknown;
  method?: string;
  token?: string | null;
  idempotencyKey?: string;
  timeoutMs?: number;
  /** For an answer that is not JSON. */
  read?: (response: Response) => Promise<Answer>;
}

const readJson = async (response: Response) => JSON.parse((await response.text()) || "null");

/** GET, or POST if there is a body. An empty answer gives null. */
export async function request<Answer = unknown>(
  path: string,
  options: Options<Answer> = {},
): Promise<Answer> {
  const { body, token, idempotencyKey, timeoutMs = TIMEOUT_MS, read = readJson } = options;
  const method = options.method ?? (body === undefined ? "GET" : "POST");
  const isJson = !(body === undefined || body instanceof FormData || body instanceof Blob);
  const headers = new Headers({ Accept: "application/json", "Accept-Language": language });
  headers.set("Time-Zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (isJson) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  let refused: { error?: { code: string; message: string } } | null;
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(path, {
      method,
      headers,
      signal,
      body: isJson ? JSON.stringify(body) : body,
    });
    if (response.ok) return await read(response);
    refused = await readJson(response);
  } catch {
    throw unreachable();
  }
  throw refused?.error ? new Refusal(refused.error.code, refused.error.message) : unreachable();
}

/** Ask again while the refusal has one of these codes. */
export async function insisting<Answer>(codes: string[], retries: number, ask: () => Promise<Answer>) {
  for (let left = retries; ; left--) {
    try {
      return await ask();
    } catch (error) {
      if (!left || !codes.includes(worded(error).code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** 128 random bits. `crypto.randomUUID` does not exist over plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const unansweredKeys = new Map<string, string>();

/** A POST that takes effect once, even if it is sent again because its answer was lost. */
export async function postOnce<Answer = unknown>(
  path: string,
  body: unknown,
  token?: string | null,
  timeoutMs?: number,
) {
  const what = JSON.stringify([path, body]);
  const idempotencyKey = unansweredKeys.get(what) ?? randomId();
  unansweredKeys.set(what, idempotencyKey);
  const answer = await request<Answer>(path, { body, token, idempotencyKey, timeoutMs });
  unansweredKeys.delete(what);
  return answer;
}
