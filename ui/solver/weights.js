/** A network's file, as Python writes it: a header, little-endian float32 weights, and a CRC-32 of both. */

const FORMAT = 1;
// Where the fields of the header start. The games and the seed are of no use here.
const [FORMAT_AT, FINGERPRINT_AT, GAMES_AT, WIDTH_AT, TOP_WIDTH_AT, WEIGHTS_AT] = [6, 8, 24, 40, 42, 44];
const CHECKSUM_BYTES = 4;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff];
  return ~crc;
}

/** What is wrong with a file, if anything. @param {ArrayBuffer} file @param {string} fingerprint */
function faultOf(file, fingerprint) {
  const view = new DataView(file);
  const end = file.byteLength - CHECKSUM_BYTES;
  if (end < WEIGHTS_AT || view.getInt32(end, true) !== crc32(new Uint8Array(file, 0, end)))
    return "The network is damaged";
  const madeFor = String.fromCharCode(...new Uint8Array(file.slice(FINGERPRINT_AT, GAMES_AT)));
  const fits = view.getUint16(FORMAT_AT, true) === FORMAT && madeFor === fingerprint;
  return fits ? null : "The network is for other rules, or another version";
}

/** @param {ArrayBuffer} file @param {string} fingerprint */
export const isWholeNetwork = (file, fingerprint) => !faultOf(file, fingerprint);

/** Throws unless the file is whole and made for these rules.
 * @param {ArrayBuffer} file @param {string} fingerprint @param {number} inputs */
export function readWeights(file, fingerprint, inputs) {
  const fault = faultOf(file, fingerprint);
  if (fault) throw new Error(fault);
  const view = new DataView(file);
  const end = file.byteLength - CHECKSUM_BYTES;
  const width = view.getUint16(WIDTH_AT, true);
  const topWidth = view.getUint16(TOP_WIDTH_AT, true);
  let at = WEIGHTS_AT;
  /** @param {number} length */
  const take = (length) => new Float32Array(file.slice(at, (at += length * Float32Array.BYTES_PER_ELEMENT)));
  const weights = {
    /** `[input, 2 * width]` */
    first: take(inputs * 2 * width),
    /** `[width, 2 * top width]` */
    second: take(width * 2 * topWidth),
    bias: take(2 * topWidth),
    output: take(topWidth),
    shortcut: take(inputs),
  };
  if (at !== end) throw new Error("The network has other inputs");
  return { width, ...weights };
}
