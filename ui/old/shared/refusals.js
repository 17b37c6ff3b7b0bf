/** Whatever the server, the engine or the solver refuses has a sentence. Any other error is a fault, and is thrown on. */

import { _, explain } from "./i18n.js";

/** The refusals after which asking again may do. */
export const PASSING = ["unreachable", "server_busy", "too_many_requests"];

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function unreachable() {
  return new Refusal("unreachable", _("The server does not answer. Check the network, then try again."));
}

/** The engine's and the solver's come as `{code, details}`. @param {any} error */
export const isRefusal = (error) => error instanceof Refusal || Boolean(error?.code && error.details);

/** @param {any} error @param {import("./kit.js").Kit} [kit] names the boxes @returns {Refusal} */
export function worded(error, kit) {
  if (!isRefusal(error)) throw error;
  if (error instanceof Refusal) return error;
  const details = Object.entries(error.details).map(([name, value]) => {
    if (name === "cause") return [name, worded(value, kit).message];
    if (Array.isArray(value)) return [name, value.join(" ")];
    return [name, kit && ["box", "first"].includes(name) ? kit.label(value) : value];
  });
  return new Refusal(error.code, explain(error.code, Object.fromEntries(details)));
}

/** For work that nobody waits for. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!isRefusal(error)) throw error;
}

/** Do some work. Its refusal goes in `notice`, where it stays to be read. @param {Element} notice @param {() => Promise<unknown>} work */
export async function reportIn(notice, work) {
  notice.textContent = "";
  try {
    await work();
    return null;
  } catch (error) {
    const refusal = worded(error);
    notice.textContent = refusal.message;
    notice.scrollIntoView({ block: "nearest" });
    return refusal;
  }
}
