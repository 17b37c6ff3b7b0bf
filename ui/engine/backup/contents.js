/** What a backup holds, in either format. Each part is read only when it is needed. */

import { Refused } from "../rules/errors.js";
import { Fields, isObject } from "../rules/fields.js";
import { MAX_RECORD_BYTES } from "../table/record.js";
import { isZip, listZip, readerOf, unpack } from "./zip.js";

/** @import { ZipEntry } from "./zip.js" */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {number} size
 * @property {() => Promise<any>} read its JSON. A game's is its record, with its `id`.
 * @property {ZipEntry} [entry]
 */

/**
 * @typedef {object} Contents
 * @property {Part[]} games
 * @property {Part[]} kits
 * @property {Part} [club] the name and players of a club's own zip
 * @property {Map<string, Part>} carried what the phone remembered beside its games, by name
 */

export const FORMAT = 2;
/** A club passes over this folder. */
export const PHONE_FOLDER = "yam-phone";
export const MAX_GAMES = 200_000;
const MAX_KITS = 1000;
const MAX_CARRIED_BYTES = 128 * 1024 * 1024;
/** What is left of a JSON file once its games and kits are cut out. */
const MAX_OUTLINE_BYTES = 1024 * 1024;
const FEW_BRACKETS = 50_000;
const SCANNED_BYTES = 1024 * 1024;
const [QUOTE, BACKSLASH, OPEN, CLOSE, OPEN_LIST] = new TextEncoder().encode('"\\{}[');
const decoder = new TextDecoder();

/** @param {Blob} file @returns {Promise<Contents>} */
export async function contentsOf(file) {
  const contents = await ((await isZip(file)) ? contentsOfZip(file) : contentsOfJson(file));
  if (contents.games.length > MAX_GAMES) throw tooMany("games", MAX_GAMES);
  if (contents.kits.length > MAX_KITS) throw tooMany("rule_sets", MAX_KITS);
  return contents;
}

/** @param {string} key @param {number} most */
const tooMany = (key, most) => new Refused("bad_list", { key, low: 0, high: most });

/** Files are found wherever they stand, as people unpack a zip and zip it again. @param {Blob} file */
async function contentsOfZip(file) {
  /** @type {Contents} */
  const contents = { games: [], kits: [], carried: new Map() };
  for (const entry of await listZip(file)) {
    const folders = entry.name.split("/");
    const name = folders.pop() ?? "";
    if (name === "[Content_Types].xml") throw new Refused("not_a_backup"); // A workbook is a zip too.
    // macOS adds a hidden twin of each file.
    if (!/\.json$/i.test(name) || name.startsWith(".")) continue;
    if (folders.at(-1) === PHONE_FOLDER)
      contents.carried.set(name.slice(0, -".json".length), partOf(entry, MAX_CARRIED_BYTES));
    else if (folders.at(-2) === PHONE_FOLDER) contents.kits.push(partOf(entry, MAX_RECORD_BYTES));
    else if (name === "club.json") contents.club = partOf(entry, MAX_RECORD_BYTES);
    else contents.games.push(partOf(entry, MAX_RECORD_BYTES));
  }
  const head = contents.carried.get("backup");
  if (!head && !contents.club && !contents.games.length) throw new Refused("not_a_backup");
  // One damaged byte there must not cost every game.
  const { yam_backup: format } = (await head?.read().catch(() => null)) ?? {};
  if (format > FORMAT) throw new Refused("newer_format", { format });
  return contents;
}

/** @param {ZipEntry} entry @param {number} mostBytes @returns {Part} */
function partOf(entry, mostBytes) {
  async function read() {
    checkSize(entry.size, mostBytes);
    return parse(await unpack(entry));
  }
  return { name: entry.name, size: entry.size, read, entry };
}

/** @param {number} bytes @param {number} most */
function checkSize(bytes, most) {
  if (bytes > most) throw new Refused("file_too_large", { limit_kb: most / 1024 });
}

/** Format 1 is one JSON text, which may be too long to parse, or even to hold. @param {Blob} file */
async function contentsOfJson(file) {
  const read = readerOf(file);
  const { outline, spans } = await cutOutObjects(file, read);
  if (!isObject(outline) || !("yam_backup" in outline)) throw new Refused("not_a_backup");
  const fields = new Fields(outline);
  const format = fields.integer("yam_backup", 1, 1e6);
  if (format > 1) throw new Refused("newer_format", { format });
  fields.value("games");
  /** @param {string} key @param {(value: any) => unknown} shaped */
  const parts = (key, shaped) =>
    fields.items(key, 0, MAX_GAMES).map(([name, item]) => {
      const [start, end] = spans[item?.span] ?? [0, 0];
      async function readPart() {
        checkSize(end - start, MAX_RECORD_BYTES);
        return shaped(parse(await read(start, end)));
      }
      return { name, size: end - start, read: readPart };
    });
  return {
    games: parts("games", ({ id, record }) => ({ ...record, id })),
    kits: parts("rule_sets", (kit) => kit),
    carried: new Map(),
  };
}

/**
 * The file's JSON, with `{span}` in place of each object that stands directly in another.
 * @param {Blob} file @param {ReturnType<typeof readerOf>} read
 */
async function cutOutObjects(file, read) {
  /** @type {[number, number][]} */
  const spans = [];
  let [text, outlineBytes, depth, start, quoted, escaped] = ["", 0, 0, 0, false, false];
  for (let from = 0; from < file.size; from += SCANNED_BYTES) {
    const block = await read(from, from + SCANNED_BYTES);
    for (let at = 0; at < block.length; at++) {
      const byte = block[at];
      const wasInside = depth > 1;
      if (escaped) escaped = false;
      else if (byte === QUOTE) quoted = !quoted;
      else if (quoted) escaped = byte === BACKSLASH;
      else if (byte === OPEN && ++depth === 2) start = from + at;
      else if (byte === CLOSE && --depth === 1) text += `{"span":${spans.push([start, from + at + 1]) - 1}}`;
      // Nothing outside the objects needs more than ASCII, so this also drops a byte order mark.
      if (!wasInside && depth < 2 && ++outlineBytes && byte < 0x80) text += String.fromCharCode(byte);
    }
    if (spans.length > MAX_GAMES + MAX_KITS) throw tooMany("games", MAX_GAMES);
    if (outlineBytes > MAX_OUTLINE_BYTES) throw new Refused("not_a_backup");
  }
  try {
    return { outline: JSON.parse(text), spans };
  } catch {
    throw new Refused("not_a_backup");
  }
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  // An empty list or object takes fifty times its text in memory. Records have one in 25 characters.
  let brackets = 0;
  if (bytes.length > FEW_BRACKETS)
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === OPEN || bytes[at] === OPEN_LIST) brackets++;
  if (brackets > FEW_BRACKETS + bytes.length / 12) throw new Refused("too_complex");
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    throw new Refused("damaged_file");
  }
}
