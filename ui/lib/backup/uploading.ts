/** Importing a zip or a backup into a club. Years of games are more than one upload takes, so they go in slices. */

import { contentsOf, type Part } from "../../engine/backup/contents.js";
import { ZipWriter } from "../../engine/backup/zip.js";
import { asRefusal } from "../../engine/rules/errors.js";
import { FILE_TIMEOUT_MS, insisting, request } from "../api.ts";
import { _ } from "../i18n.ts";
import { PASSING } from "../refusals.ts";
import { whileReadable } from "./actions.ts";

/** Once unpacked: some seconds of checking, during which other clubs' imports wait. */
const SLICE_BYTES = 4 * 1024 * 1024;
/** The server bounds the number of files by this. */
const LEAST_BYTES_A_FILE = 500;
const MOST_RETRIES = 15;
const COUNTS = ["added", "updated", "known", "deleted", "unfinished"] as const;

export type SlicedReport = Record<(typeof COUNTS)[number], number> & {
  import: number | null;
  /** A sentence for each damaged game. */
  damaged: string[];
  warnings: string[];
};

/**
 * Preview or import a file, by the route at `path`, and add up the answers. Null if the file is no zip of games
 * and no backup, or needs no slicing: it then goes whole, like any other.
 */
export function sendInSlices<Report extends SlicedReport>(
  path: string,
  file: File,
  onProgress: (done: number, all: number) => void = () => {},
) {
  return whileReadable(send<Report>(path, file, onProgress));
}

async function send<Report extends SlicedReport>(
  path: string,
  file: File,
  onProgress: (done: number, all: number) => void,
) {
  const contents = await contentsOf(file).catch((error) => {
    const refusal = asRefusal(error);
    if (file.size > SLICE_BYTES && refusal.code !== "not_a_backup") throw refusal;
  });
  const slices = inSlices(contents?.games ?? []);
  if (!contents || (slices.length < 2 && file.size <= SLICE_BYTES)) return null;
  let all: Report | null = null;
  let done = 0;
  for (const slice of slices) {
    onProgress(done, contents.games.length);
    const body = new FormData();
    // Each slice needs the club's merged names, to know the games that are there under other ones.
    body.set("file", await zipOf(contents.club ? [contents.club, ...slice] : slice));
    // The preview names the damaged games, and says that they stay out.
    body.set("decided", JSON.stringify({ skip_faulty: true, continues: all?.import ?? undefined }));
    // Hundreds of slices outrun what the server allows at once, and must not start over for that.
    const upload = () => request<Report>(path, { body, timeoutMs: FILE_TIMEOUT_MS });
    const report: Report = await insisting(PASSING, all ? MOST_RETRIES : 0, upload);
    all = all ? added(all, report) : report;
    done += slice.length;
  }
  return all;
}

function inSlices(games: Part[]) {
  const slices: Part[][] = [[]];
  let bytes = 0;
  for (const game of games) {
    const more = Math.max(game.size, LEAST_BYTES_A_FILE);
    if (bytes && bytes + more > SLICE_BYTES) {
      slices.push([]);
      bytes = 0;
    }
    slices[slices.length - 1].push(game);
    bytes += more;
  }
  return slices;
}

/** A part that cannot be read goes as an empty file, so that the server names it with the other damaged games. */
async function zipOf(parts: Part[]) {
  const zip = new ZipWriter();
  for (const { name, entry, read } of parts) {
    try {
      if (entry) zip.addPacked(entry, await entry.packed());
      else zip.add(`${name}.json`, JSON.stringify(await read()));
    } catch (error) {
      asRefusal(error);
      zip.add(entry ? name : `${name}.json`, "");
    }
  }
  return zip.finish("games.zip");
}

function added<Report extends SlicedReport>(all: Report, more: Report): Report {
  const counts = Object.fromEntries(COUNTS.map((key) => [key, all[key] + more[key]]));
  const damaged = [...all.damaged, ...more.damaged];
  const { unfinished: count } = counts;
  const unfinished = count ? [_("Games left out because they are not over: {count}.", { count })] : [];
  return {
    ...all,
    ...counts,
    import: all.import ?? more.import,
    damaged,
    warnings: [...damaged, ...unfinished],
  };
}
