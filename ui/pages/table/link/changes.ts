/** Rebuilds whole messages from the changes that a socket is sent. `live/changes.py` makes them. */

// biome-ignore lint/suspicious/noExplicitAny: it knows no key of what it rebuilds.
type Json = any;

/** One socket's messages, from its first. */
export class Rebuilder {
  /** The latest `state` and `you`. */
  #latest: Record<string, Json> = {};
  #words: string[] = [];
  #count = 0;

  /** The message as a plain socket would get it, or null if one before it was missed. */
  whole(message: Json): Json {
    if (message.type === "changes") {
      if (message.n !== ++this.#count || !this.#latest[message.of]) return null;
      this.#words.push(...(message.words ?? []));
      message = this.#changed(this.#latest[message.of], message.changes);
    }
    if (message.type === "heartbeat" && message.n !== this.#count) return null;
    if (message.type === "state" || message.type === "you") this.#latest[message.type] = message;
    return message;
  }

  /** The old value is left as it was, and shares with the new one whatever has not changed. */
  #changed(old: Json, change: Json): Json {
    if (change === null || typeof change !== "object") return change;
    if (Array.isArray(change)) {
      if (change.length === 1) return change[0];
      const [start, head, items, tail] = change;
      return [...old.slice(start, start + head), ...items, ...old.slice(old.length - tail)];
    }
    if (Array.isArray(old))
      return old.map((item, at) => (at in change ? this.#changed(item, change[at]) : item));
    const entries = new Map(Object.entries(old));
    for (const [word, inner] of Object.entries(change)) {
      const key = word.startsWith("=") ? word.slice(1) : this.#words[Number(word)];
      if (Array.isArray(inner) && !inner.length) entries.delete(key);
      else entries.set(key, this.#changed(entries.get(key), inner));
    }
    return Object.fromEntries(entries);
  }
}
