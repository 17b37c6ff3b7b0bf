/** Zips that are too large to hold: files go in and come out one at a time. */

import { Zip, ZipPassThrough, deflateSync, inflateSync } from "fflate";
import { Refused } from "../rules/errors.js";

/** @import { ZipInputFile } from "fflate" */

/**
 * @typedef {object} ZipEntry
 * @property {string} name
 * @property {number} size once unpacked
 * @property {number} crc
 * @property {number} compression
 * @property {() => Promise<Uint8Array<ArrayBuffer>>} packed
 */

const [STORED, DEFLATED] = [0, 8];
const BLOCK_BYTES = 1024 * 1024;
/** Room for half a million games. */
const MAX_DIRECTORY_BYTES = 64 * 1024 * 1024;
/** A zip can only bear the years 1980 to 2099, and a phone's clock may say anything. */
const FILE_TIME = "2000-01-02";
const SIGNATURES = { end: 0x06054b50, longEnd: 0x06064b50, listing: 0x02014b50 };
const LENGTHS = { end: 22, longEnd: 76, comment: 0xffff, listing: 46, header: 30 };

export class ZipWriter {
  /** The browser keeps a Blob outside the page's memory, and on disk if need be. @type {Blob[]} */
  #blocks = [];
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #pending = [];
  #pendingBytes = 0;
  #zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.#pending.push(bytes);
    this.#pendingBytes += bytes.length;
    if (this.#pendingBytes < BLOCK_BYTES) return;
    this.#blocks.push(new Blob(this.#pending.splice(0)));
    this.#pendingBytes = 0;
  });

  /** @param {string} name @param {string} text */
  add(name, text) {
    const bytes = new TextEncoder().encode(text);
    const facts = { name, size: bytes.length, crc: crcOf(bytes), compression: DEFLATED };
    this.addPacked(facts, deflateSync(bytes, { level: 6 }));
  }

  /** @param {Omit<ZipEntry, "packed">} facts @param {Uint8Array<ArrayBuffer>} packed */
  addPacked({ name, size, crc, compression }, packed) {
    /** @type {ZipInputFile} */
    const file = { filename: name, size, crc, compression, mtime: FILE_TIME };
    this.#zip.add(file);
    file.ondata?.(null, packed, true);
  }

  /** @param {string} name */
  finish(name) {
    this.#zip.end();
    return new File([...this.#blocks, ...this.#pending], name, { type: "application/zip" });
  }
}

/** @param {Blob} file */
export async function isZip(file) {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}

/**
 * A zip's files, in the order in which they are stored. fflate would want the whole zip in memory, or guess where
 * each file ends.
 * @param {Blob} file @returns {Promise<ZipEntry[]>}
 */
export async function listZip(file) {
  const read = readerOf(file);
  const directory = await findDirectory(file.size, read);
  const bytes = await read(directory.start, directory.end);
  const [view, decoder] = [viewOf(bytes), new TextDecoder()];
  const listed = [];
  for (let at = 0; at < bytes.length; ) {
    const nameAt = at + LENGTHS.listing;
    if (nameAt > bytes.length || view.getUint32(at, true) !== SIGNATURES.listing)
      throw new Refused("damaged_archive");
    const nameEnd = nameAt + view.getUint16(at + 28, true);
    listed.push({
      name: decoder.decode(bytes.subarray(nameAt, nameEnd)).replaceAll("\\", "/"),
      compression: view.getUint16(at + 10, true),
      crc: view.getUint32(at + 16, true),
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      start: view.getUint32(at + 42, true),
    });
    at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  listed.sort((one, other) => one.start - other.start);
  return listed.map(({ start, packedSize, ...facts }, place) => {
    // A file stops at the next one, so no byte is read twice whatever the directory claims.
    const end = Math.min(listed[place + 1]?.start ?? directory.start, start + packedSize + 3 * LENGTHS.comment);
    async function packed() {
      if (packedSize > 1.1 * facts.size + 1024) throw new Refused("damaged_file");
      return afterHeader(await read(start, end)).subarray(0, packedSize);
    }
    return { ...facts, packed };
  });
}

/** The caller has checked its size. @param {ZipEntry} entry */
export async function unpack({ size, crc, compression, packed }) {
  let bytes = await packed();
  try {
    if (compression !== STORED) bytes = inflateSync(bytes, { out: new Uint8Array(size) });
  } catch {
    throw new Refused("damaged_file");
  }
  if (crcOf(bytes) !== crc) throw new Refused("damaged_file");
  return bytes;
}

/** Reads parts of a file. Those that follow each other cost one read between them. @param {Blob} file */
export function readerOf(file) {
  let [from, block] = [0, new Uint8Array()];
  return async (/** @type {number} */ start, /** @type {number} */ end) => {
    if (start < from || end > from + block.length) {
      const wanted = file.slice(start, Math.max(end, start + BLOCK_BYTES));
      [from, block] = [start, new Uint8Array(await wanted.arrayBuffer())];
    }
    return block.subarray(start - from, end - from);
  };
}

/** @param {number} fileSize @param {ReturnType<typeof readerOf>} read */
async function findDirectory(fileSize, read) {
  const tailStart = Math.max(0, fileSize - LENGTHS.longEnd - LENGTHS.end - LENGTHS.comment);
  const tail = viewOf(await read(tailStart, fileSize));
  let at = tail.byteLength - LENGTHS.end;
  while (at >= 0 && tail.getUint32(at, true) !== SIGNATURES.end) at--;
  if (at < 0) throw new Refused("damaged_archive");
  // Past 65,535 files, a longer record comes before the usual one.
  const longAt = at - LENGTHS.longEnd;
  const isLong = longAt >= 0 && tail.getUint32(longAt, true) === SIGNATURES.longEnd;
  const size = tail.getUint32(isLong ? longAt + 40 : at + 12, true);
  const start = tail.getUint32(isLong ? longAt + 48 : at + 16, true);
  if (size > MAX_DIRECTORY_BYTES || start + size > fileSize) throw new Refused("damaged_archive");
  return { start, end: start + size };
}

/** @param {Uint8Array<ArrayBuffer>} stored */
function afterHeader(stored) {
  if (stored.length < LENGTHS.header) throw new Refused("damaged_file");
  const header = viewOf(stored);
  return stored.subarray(LENGTHS.header + header.getUint16(26, true) + header.getUint16(28, true));
}

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes */
function crcOf(bytes) {
  const counting = new ZipPassThrough("");
  counting.ondata = () => {};
  counting.push(bytes, true);
  return counting.crc >>> 0;
}
