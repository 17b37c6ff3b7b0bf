/** This device's games as one file, and back. docs/programmers/engine.md gives the format. */

import { isId, keyOf, wholeGame } from "./live/stored.js";
import { Refused, asRefusal } from "./rules/errors.js";
import { Fields, isObject } from "./rules/fields.js";
import { checkKit } from "./rules/kit.js";
import { RuleSet } from "./rules/ruleset.js";
import { MAX_RECORD_BYTES, readRecord, recordOf } from "./table/record.js";

/** @import { Kit } from "./rules/ruleset.js" */
/** @import { Store, WholeGame } from "./store.js" */

const FORMAT = 1;
export const MAX_BACKUP_BYTES = 256 * 1024 * 1024;
const MAX_GAMES = 20_000;
const MAX_KITS = 1000;
/** What is left of a file once its games and kits are cut out. */
const MAX_OUTLINE = 1024 * 1024;
/** More than the longest game has. */
const MAX_BRACKETS = 100_000;
const LONGEST_STRETCH_MS = 12;

/**
 * Every game, or those of these ids that exist. Unfinished ones come with their secret.
 * @param {Store} store @param {string[]} [ids]
 */
export async function backupOf(store, ids) {
  const wanted = ids ? new Set(ids) : (await store.summaries()).map(({ id }) => id).reverse();
  /** @type {Map<string, Kit>} */
  const kits = new Map();
  const games = [];
  for (const id of wanted) {
    const stored = await store.load(id);
    if (!stored) continue;
    const { summary, secret, entries } = stored;
    const kit = kits.get(summary.kit) ?? (await store.kit(summary.kit));
    kits.set(summary.kit, kit);
    games.push(JSON.stringify({ id, record: recordOf(kit, summary.seats, secret, entries) }));
  }
  const ruleSets = Array.from(kits.values(), (kit) => JSON.stringify(kit));
  const listed = (/** @type {string[]} */ lines) => `[\n${lines.join(",\n")}\n]`;
  return `{"yam_backup": ${FORMAT}, "games": ${listed(games)}, "rule_sets": ${listed(ruleSets)}}\n`;
}

/**
 * Take in a backup, game by game. Only a file that is no backup, or is past a limit, is refused whole.
 * @param {Store} store @param {string} text @param {(done: number, all: number) => void} [onProgress]
 */
export async function restore(store, text, onProgress) {
  const breathe = breather();
  const { games, ruleSets } = await readOutline(text, breathe);
  const kits = await readKits(ruleSets, breathe);
  const counts = { added: 0, known: 0 };
  /**
   * A game's place counts from 1.
   * @type {{place: number, code: string, details: Record<string, unknown>}[]}
   */
  const refusals = [];
  for (const [index, piece] of games.entries()) {
    try {
      counts[await merge(store, readGame(piece, kits))]++;
    } catch (error) {
      refusals.push({ place: index + 1, ...asRefusal(error).toJSON() });
    }
    onProgress?.(index + 1, games.length);
    await breathe();
  }
  return { ...counts, refused: refusals.length, refusals };
}

/** Gives a function to await in a long loop, which lets the page draw from time to time. */
function breather() {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_STRETCH_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
}

/**
 * The text of each game and kit. Parsing years of games in one go would freeze the page, or kill it.
 * @param {string} text @param {() => Promise<void>} breathe
 */
async function readOutline(text, breathe) {
  if (text.length > MAX_BACKUP_BYTES)
    throw new Refused("file_too_large", { limit_kb: MAX_BACKUP_BYTES / 1024 });
  if (!text.includes('"yam_backup"')) throw new Refused("not_a_backup");
  /** @type {string[]} */
  const pieces = [];
  let [outline, from] = ["", 0];
  for (const [start, end] of innerObjects(text)) {
    outline += `${text.slice(from, start)}{"piece":${pieces.push(text.slice(start, end)) - 1}}`;
    from = end;
    if (pieces.length > MAX_GAMES + MAX_KITS)
      throw new Refused("bad_list", { key: "games", low: 0, high: MAX_GAMES });
    await breathe();
  }
  outline += text.slice(from);
  const data = outline.length <= MAX_OUTLINE && parse(outline.trim());
  if (!isObject(data)) throw new Refused("not_a_backup");
  const fields = new Fields(data);
  const format = fields.integer("yam_backup", 1, 1e6);
  if (format > FORMAT) throw new Refused("newer_format", { format });
  const listed = (/** @type {string} */ name, /** @type {number} */ most) => {
    fields.value(name);
    return fields.items(name, 0, most).map(([, item]) => pieces[item?.piece] ?? "");
  };
  return { games: listed("games", MAX_GAMES), ruleSets: listed("rule_sets", MAX_KITS) };
}

/** Where each object that stands directly in another starts and ends. @param {string} text */
function* innerObjects(text) {
  let [depth, start, quoted] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    if (at - start > MAX_RECORD_BYTES) throw new Refused("not_a_backup");
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === "\\" ? 1 : 0;
    else if (character === "{" && ++depth === 2) start = at;
    else if (character === "}" && --depth === 1) yield [start, (start = at + 1)];
  }
}

/** Null if the text is not JSON, or is nothing but brackets, which take fifty times their room. @param {string} text */
function parse(text) {
  if (text.length > MAX_BRACKETS && text.split(/[[{]/, MAX_BRACKETS + 1).length > MAX_BRACKETS) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @typedef {Map<string, {kit: Kit, key: string, rules: RuleSet}>} Kits by the key of their `rules` */

/**
 * A damaged kit is left out, so that only its games are refused.
 * @param {string[]} pieces @param {() => Promise<void>} breathe
 */
async function readKits(pieces, breathe) {
  /** @type {Kits} */
  const kits = new Map();
  for (const piece of pieces) {
    try {
      const kit = checkKit(parse(piece));
      kits.set(keyOf(kit.rules), { kit, key: keyOf(kit), rules: new RuleSet(kit) });
    } catch (error) {
      asRefusal(error);
    }
    await breathe();
  }
  return kits;
}

/** @param {string} piece @param {Kits} kits */
function readGame(piece, kits) {
  const { id, record } = parse(piece) ?? {};
  if (!isId(id) || !isObject(record?.rules)) throw new Refused("not_a_record");
  const found = kits.get(keyOf(record.rules));
  if (!found) throw new Refused("backup_lacks_rules");
  return wholeGame(id, found.kit, found.key, readRecord(record, found.rules));
}

/**
 * Store what the game adds to what is known.
 * @param {Store} store @param {WholeGame} game @returns {Promise<"added" | "known">}
 */
async function merge(store, game) {
  const { summary, entries } = game;
  const known = await store.load(summary.id);
  if (!known) return (await store.add(game)) ? "added" : merge(store, game);
  const shared = Math.min(entries.length, known.entries.length);
  const alike = JSON.stringify(entries.slice(0, shared)) === JSON.stringify(known.entries.slice(0, shared));
  if (!alike || summary.fingerprint !== known.summary.fingerprint) throw new Refused("game_differs");
  if (shared === entries.length) return "known";
  const longer = { ...summary, kit: known.summary.kit };
  return (await store.append(shared, longer, entries.slice(shared))) ? "added" : merge(store, game);
}
