/** Refusals carry Python's codes and details. The page turns them into sentences. */

export class Refused extends Error {
  /** @param {string} code @param {Record<string, unknown>} [details] */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }

  toJSON() {
    return { code: this.code, details: this.details };
  }
}

/** The error if it is a refusal. Anything else is a fault, and is thrown on. @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refused) return error;
  throw error;
}
