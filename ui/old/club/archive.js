/** A large club's zip goes as several small ones. Their files are copied as they are, still packed. */

// A few seconds of checking, since other clubs' imports wait meanwhile.
export const SLICE_BYTES = 2 * 1024 * 1024;
// The server bounds the number of files by this.
const LEAST_BYTES_A_FILE = 500;
const [END, END_LENGTH, LONGEST_COMMENT] = [0x06054b50, 22, 0xffff];
const [LISTING, LISTING_LENGTH] = [0x02014b50, 46];

/** @typedef {{name: string, weight: number, listing: Uint8Array<ArrayBuffer>, stored: Uint8Array<ArrayBuffer>}} Entry */

/** Whether the file starts as a zip does. So does a workbook. @param {Blob} file */
export async function mayBeArchive(file) {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}

/** Zips that together hold this one's games, or null if the server must judge it whole. @param {File} file */
export async function slicesOfArchive(file) {
  const entries = entriesOf(new Uint8Array(await file.arrayBuffer()));
  if (entries.some(({ name }) => name.endsWith(".xml"))) return null;
  const records = entries.filter(({ name }) => /(^|[\\/])[^.\\/][^\\/]*\.json$/i.test(name));
  records.sort((one, other) => (one.name < other.name ? -1 : 1));
  // Each slice needs the club's merges, to know the games that are there under other names.
  const club = records.find(({ name }) => /(^|\/)club\.json$/.test(name));
  const slices = inSlices(
    records.filter((entry) => entry !== club),
    SLICE_BYTES,
    ({ weight }) => weight,
  );
  if (slices.length < 2) return null;
  return slices.map((slice) => new File(zipOf(club ? [club, ...slice] : slice), file.name));
}

/** @template T @param {T[]} items @param {number} most @param {(item: T) => number} weigh */
export function inSlices(items, most, weigh) {
  /** @type {T[][]} */
  const slices = [[]];
  let weight = 0;
  for (const item of items) {
    const more = weigh(item);
    if (weight && weight + more > most) {
      slices.push([]);
      weight = 0;
    }
    slices[slices.length - 1].push(item);
    weight += more;
  }
  return slices;
}

/** None if the zip is damaged, or too large for the plain format. @param {Uint8Array<ArrayBuffer>} bytes */
function entriesOf(bytes) {
  const view = new DataView(bytes.buffer);
  const short = (/** @type {number} */ at) => view.getUint16(at, true);
  const long = (/** @type {number} */ at) => view.getUint32(at, true);
  let end = bytes.length - END_LENGTH;
  const earliest = Math.max(0, end - LONGEST_COMMENT);
  while (end >= earliest && long(end) !== END) end--;
  if (end < earliest) return [];
  const [count, directory] = [short(end + 10), long(end + 16)];
  if (count === 0xffff) return [];
  /** @type {{at: number, next: number, start: number}[]} */
  const starts = [];
  for (let at = directory; starts.length < count;) {
    if (at + LISTING_LENGTH > end || long(at) !== LISTING) return [];
    const next = at + LISTING_LENGTH + short(at + 28) + short(at + 30) + short(at + 32);
    starts.push({ at, next, start: long(at + 42) });
    at = next;
  }
  // A file runs up to the next one, so no byte is copied twice whatever the directory claims.
  starts.sort((one, other) => one.start - other.start);
  return starts.map(({ at, next, start }, order) => {
    const listing = bytes.subarray(at, next);
    const stored = bytes.subarray(start, starts[order + 1]?.start ?? directory);
    const name = new TextDecoder().decode(listing.subarray(LISTING_LENGTH, LISTING_LENGTH + short(at + 28)));
    const weight = Math.max(long(at + 24), stored.length + listing.length, LEAST_BYTES_A_FILE);
    return { name, weight, listing, stored };
  });
}

/** @param {Entry[]} entries */
function zipOf(entries) {
  let [start, length] = [0, 0];
  const directory = entries.map(({ listing, stored }) => {
    const copy = listing.slice();
    new DataView(copy.buffer).setUint32(42, start, true);
    start += stored.length;
    length += copy.length;
    return copy;
  });
  const end = new DataView(new ArrayBuffer(END_LENGTH));
  end.setUint32(0, END, true);
  for (const at of [8, 10]) end.setUint16(at, entries.length, true);
  end.setUint32(12, length, true);
  end.setUint32(16, start, true);
  return [...entries.map(({ stored }) => stored), ...directory, end];
}
