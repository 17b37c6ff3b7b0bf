/** An evening's results and sheets, sized for a message. docs/programmers/formats.md has its form. */

import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { asRefusal, Refused } from "../../engine/rules/errors.js";
import type { RuleSet } from "../../engine/rules/ruleset.js";
import { commitmentTo } from "../../engine/table/fair.js";
import { sheetFigures } from "../../engine/table/result.js";
import { BOT_LEVELS } from "../../engine/table/settings.js";
import { MAX_SEATS } from "../../engine/table/state.js";
import { checkedReceived, checkedSender } from "../history/checking.ts";
import { type GameResult, type Received, ranksOf } from "../history/result.ts";
import { type KnownRules, sheetOf } from "../history/sheets.ts";
import { fromBase64, Reader, toBase64, Writer } from "./bytes.ts";
import { MOST_GAMES } from "./evenings.ts";

export const LONGEST_MESSAGE = 200_000;
const VERSION = "e1";
const LINK = /(?:^|#|%23)(e\d{1,4}\.[\w.-]*)/g;
const CHECK_DIGITS = 8;
const LONGEST_TEXT_BYTES = 400;
const LONGEST_SHEET_BYTES = 128;
const ORIGIN_LENGTH = 22;
const DAY_MS = 24 * 3600_000;
const LAST_DAY = Date.UTC(2999, 11, 31) / DAY_MS;
const SEAT_KINDS = [null, ...BOT_LEVELS].flatMap((bot) => [false, true].map((left) => ({ bot, left })));

export interface Evening {
  from: string;
  games: (GameResult & { title: string })[];
}

const checkOf = (body: string) => commitmentTo(body).slice(0, CHECK_DIGITS);

/** What follows the `#`. A sheet comes along if the sender has it, and its rules. */
export function eveningFragment({ from, games }: Evening, known: KnownRules): string {
  const names = [...new Set(games.flatMap(({ seats }) => seats.map(({ name }) => name)))];
  const titles = new Map(games.map(({ fingerprint, title }) => [fingerprint, title]));
  const writer = new Writer();
  writer.text(from);
  writer.list(names, (name) => writer.text(name));
  writer.list([...titles], ([fingerprint, title]) => {
    writer.text(fingerprint);
    writer.text(title);
  });
  writer.list(games, (game) => {
    writer.bytes(fromBase64(`${game.origin}A`));
    writer.number(game.revision);
    writer.number(game.renamed_at);
    writer.signed(game.played_at);
    writer.signed(Date.parse(game.day) / DAY_MS - Math.floor(game.played_at / DAY_MS));
    writer.number([...titles.keys()].indexOf(game.fingerprint));
    writer.number(game.elapsed_ms);
    writer.number(Number(game.hinted));
    writer.list(game.seats, (seat) => {
      writer.number(names.indexOf(seat.name));
      writer.number(SEAT_KINDS.findIndex(({ bot, left }) => bot === seat.bot && left === !seat.rank));
      writer.signed(seat.total);
      writer.number(seat.played_ms ?? 0);
      writer.number(seat.skips ?? 0);
      writer.bytes(hexToBytes((sheetOf(seat, known.get(game.fingerprint)) && seat.sheet) ?? ""));
    });
  });
  const body = `${VERSION}.${writer}`;
  return `${body}.${checkOf(body)}`;
}

/** The fragment of the last evening's link in a text, which may be a whole message. */
export function findEvening(text: string): string | undefined {
  if (text.length > LONGEST_MESSAGE) throw new Refused("evening_too_long");
  // A sentence may end with the link, and then with a full stop.
  return [...text.trimStart().matchAll(LINK)].at(-1)?.[1]?.split(".").slice(0, 3).join(".");
}

/** The games of the link in this text. Those whose rules are unknown come as totals. */
export function readEvening(text: string, known: KnownRules): { from: string; games: Received[] } {
  const fragment = findEvening(text);
  if (!fragment) throw new Refused("not_a_shared_link");
  const [version, data = "", check] = fragment.split(".");
  if (check !== checkOf(`${version}.${data}`)) throw new Refused("evening_damaged");
  if (version !== VERSION) throw new Refused("evening_newer");
  try {
    return readData(new Reader(data), known);
  } catch (error) {
    if (!(error instanceof RangeError)) asRefusal(error);
    throw new Refused("evening_damaged");
  }
}

function readData(reader: Reader, known: KnownRules) {
  const readText = () => reader.text(LONGEST_TEXT_BYTES);
  const from = checkedSender(readText());
  const names = reader.list(MOST_GAMES * MAX_SEATS, readText);
  const ruleSets = reader.list(MOST_GAMES, () => ({ fingerprint: readText(), title: readText() }));

  function readSeat(rules: RuleSet | undefined) {
    const name = reader.choice(names);
    const { bot, left } = reader.choice(SEAT_KINDS);
    const seat = {
      name,
      bot,
      left,
      total: reader.signed(),
      played_ms: reader.number(),
      skips: reader.number(),
    };
    const packed = bytesToHex(reader.bytes(LONGEST_SHEET_BYTES));
    if (!rules || !packed) return seat;
    const sheet = sheetOf({ sheet: packed, total: seat.total }, rules);
    if (left || !sheet) throw new RangeError("sheet");
    return { ...seat, ...sheetFigures(sheet) };
  }

  const games = reader.list(MOST_GAMES, () => {
    const origin = toBase64(reader.bytes(ORIGIN_LENGTH)).slice(0, ORIGIN_LENGTH);
    const version = { origin, revision: reader.number(), renamed_at: reader.number() };
    const played_at = reader.signed();
    const dayNumber = Math.min(Math.floor(played_at / DAY_MS) + reader.signed(), LAST_DAY);
    const day = new Date(dayNumber * DAY_MS).toISOString().slice(0, 10);
    const rules = reader.choice(ruleSets);
    const facts = {
      played_at,
      day,
      ...rules,
      elapsed_ms: reader.number(),
      hinted: reader.choice([false, true]),
    };
    const seats = reader.list(MAX_SEATS, () => readSeat(known.get(rules.fingerprint)));
    const ranks = ranksOf(seats.map(({ left, total }) => (left ? null : total)));
    const ranked = seats.map((seat, place) => ({ ...seat, rank: ranks[place] }));
    return checkedReceived({ ...version, ...facts, from, seats: ranked });
  });
  const origins = new Set(games.map(({ origin }) => origin));
  if (!reader.done || !games.length || origins.size < games.length) throw new RangeError("games");
  return { from, games };
}
