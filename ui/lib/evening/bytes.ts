/** Numbers and texts as bytes, and bytes as base64url. Small numbers take less room. */

export class Writer {
  #bytes: number[] = [];

  /** Seven bits a byte, lowest first. The eighth says that more follow. */
  number(value: number) {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes.push(128 + (rest % 128));
    this.#bytes.push(rest);
  }

  signed(value: number) {
    this.number(value < 0 ? -2 * value - 1 : 2 * value);
  }

  bytes(bytes: Uint8Array) {
    this.number(bytes.length);
    this.#bytes.push(...bytes);
  }

  text(text: string) {
    this.bytes(new TextEncoder().encode(text));
  }

  list<Item>(items: Item[], write: (item: Item) => void) {
    this.number(items.length);
    for (const item of items) write(item);
  }

  toString() {
    return toBase64(Uint8Array.from(this.#bytes));
  }
}

/** Throws a `RangeError` when the bytes run out, or a value is past its limit. */
export class Reader {
  #bytes: Uint8Array;
  #place = 0;

  constructor(base64: string) {
    this.#bytes = fromBase64(base64);
  }

  get done() {
    return this.#place === this.#bytes.length;
  }

  number(most = Number.MAX_SAFE_INTEGER): number {
    for (let value = 0, scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.#bytes[this.#place++];
      if (byte === undefined) break;
      value += (byte % 128) * scale;
      if (value > most) break;
      if (byte < 128) return value;
    }
    throw new RangeError("number");
  }

  signed(): number {
    const value = this.number();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  bytes(most: number): Uint8Array {
    const length = this.number(most);
    if (this.#place + length > this.#bytes.length) throw new RangeError("bytes");
    this.#place += length;
    return this.#bytes.slice(this.#place - length, this.#place);
  }

  text(mostBytes: number): string {
    return new TextDecoder().decode(this.bytes(mostBytes));
  }

  list<Item>(most: number, read: () => Item): Item[] {
    return Array.from({ length: this.number(most) }, read);
  }

  /** The item whose place comes next. */
  choice<Item>(items: readonly Item[]): Item {
    return items[this.number(items.length - 1)] as Item;
  }
}

export function toBase64(bytes: Uint8Array): string {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array {
  if (text.length % 4 === 1) throw new RangeError("base64");
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}
