/** The store's shelves where IndexedDB is forbidden: in sessionStorage if that works, or else in a Map. */

import { Refused } from "../rules/errors.js";

/** @import { Work } from "../store.js" */

/**
 * @typedef {object} Texts
 * @property {() => Iterable<string>} keys
 * @property {(name: string) => string | undefined} get
 * @property {(name: string, text: string) => unknown} set
 * @property {(name: string) => unknown} delete
 */

const PREFIX = "yam.store.1/";

export function sessionMemory() {
  try {
    sessionStorage.setItem(PREFIX, "");
    sessionStorage.removeItem(PREFIX);
    return new Memory(textsIn(sessionStorage));
  } catch {
    return new Memory();
  }
}

export class Memory {
  lasting = false;
  /** @type {Texts} */
  #texts;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Texts} [texts] */
  constructor(texts) {
    this.outlivesPage = texts !== undefined;
    this.#texts = texts ?? new Map();
  }

  /** @template Result @param {IDBTransactionMode} _ @param {Work<Result>} work */
  run(_, work) {
    const result = this.#queue.then(() => this.#transact(work));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @template Result @param {Work<Result>} work */
  async #transact(work) {
    const texts = this.#texts;
    /** @type {Map<string, string | undefined>} */
    const changes = new Map();
    const read = (/** @type {string} */ name) => {
      const text = texts.get(name);
      return text && JSON.parse(text);
    };
    const keys = (/** @type {string} */ shelf) => {
      const prefix = nameOf(shelf, "");
      return [...texts.keys()].flatMap((name) => (name.startsWith(prefix) ? [name.slice(prefix.length)] : []));
    };
    const all = (/** @type {string} */ shelf) => keys(shelf).map((key) => read(nameOf(shelf, key)));
    const result = await work({
      get: async (shelf, key) => read(nameOf(shelf, key)),
      has: async (shelf, key) => texts.get(nameOf(shelf, key)) !== undefined,
      all: async (shelf) => all(shelf),
      keys: async (shelf) => keys(shelf),
      summariesWith: async (field, value) => all("summaries").filter((summary) => summary[field] === value),
      refused: async () => all("summaries").filter((summary) => summary.club_refusal),
      countUnsent: async (fromMs, toMs) =>
        all("summaries").filter(
          ({ status, sent_seq, updated_at }) =>
            status === "finished" && !sent_seq && fromMs <= updated_at && updated_at <= toMs,
        ).length,
      count: async (shelf) => keys(shelf).length,
      put: (shelf, key, value) => void changes.set(nameOf(shelf, key), JSON.stringify(value)),
      delete: (shelf, key) => void changes.set(nameOf(shelf, key), undefined),
    });
    this.#commit(changes);
    return result;
  }

  /** @param {Map<string, string | undefined>} changes */
  #commit(changes) {
    /** @type {[string, string | undefined][]} */
    const undoing = [];
    try {
      for (const [name, text] of changes) {
        const before = this.#texts.get(name);
        this.#write(name, text);
        undoing.unshift([name, before]);
      }
    } catch {
      for (const [name, text] of undoing) this.#write(name, text);
      throw new Refused("storage_full");
    }
  }

  /** @param {string} name @param {string | undefined} text */
  #write(name, text) {
    if (text === undefined) this.#texts.delete(name);
    else this.#texts.set(name, text);
  }
}

/** @param {string} shelf @param {string} key */
const nameOf = (shelf, key) => `${PREFIX}${shelf}/${key}`;

/** sessionStorage as a Map, as far as it is used here. @param {Storage} storage @returns {Texts} */
function textsIn(storage) {
  return {
    keys: () => Object.keys(storage),
    get: (name) => storage.getItem(name) ?? undefined,
    set: (name, text) => storage.setItem(name, text),
    delete: (name) => storage.removeItem(name),
  };
}
