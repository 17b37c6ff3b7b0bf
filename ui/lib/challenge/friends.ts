/**
 * Friends' tries, kept from their links. A link bears no id, so a try is known by its moves: the same moves under
 * another name are that try with its name mended, until she says that they are two people.
 */

import { dayOf } from "../../engine/dates.js";
import { fold } from "../../engine/rules/text.js";
import type { Store, Summary } from "../../engine/store.js";
import type { Game } from "../../engine/table/game.js";
import { fragmentOf } from "../../engine/table/links.js";
import { hashed, sheetFigures } from "../../engine/table/result.js";
import { UNNAMED } from "../history/games.ts";
import type { Received } from "../history/result.ts";
import { MAX_SEATS } from "../limits.ts";
import { dayOfChallenge } from "./days.ts";

type Try = Received & { challenge: NonNullable<Received["challenge"]> };

const NAME_FIELD = 3;

/** With a name, it is that of someone who is known to have played the same moves as another. */
function originOfTry(fragment: string, name = "") {
  const moves = fragment
    .split(".")
    .slice(0, -1)
    .filter((_field, place) => place !== NAME_FIELD);
  return hashed("challenge", ...moves, encodeURIComponent(fold(name)));
}

function resultOf(game: Game, title: string, now: number): Try {
  const { rules, seed, retry, seats } = game.table;
  const [{ name, position }] = seats;
  const fragment = fragmentOf(game);
  const challenge = { seed: seed ?? "", rules: rules.name, retry, fragment, earlier_names: [] };
  const day = dayOfChallenge(challenge);
  const isPast = day !== null && day > "2000" && day < dayOf(now);
  return {
    origin: originOfTry(fragment),
    revision: 0,
    renamed_at: 0,
    played_at: isPast ? Date.parse(`${day}T12:00`) : now,
    day: isPast ? day : dayOf(now),
    fingerprint: rules.fingerprint,
    title,
    elapsed_ms: 0,
    hinted: false,
    seats: [{ name, bot: null, total: position.sheet.total, rank: 1, ...sheetFigures(position.sheet) }],
    from: name,
    challenge,
  };
}

/** Whether this phone played it, under this name or before a change of name. */
async function isOwn(store: Store, { challenge, seats: [{ name, total }] }: Try) {
  const tries: Summary[] = await store.transact("readonly", (open) =>
    open.summariesWith("seed", challenge.seed),
  );
  for (const { id } of tries.filter(({ seats }) => seats[0].total === total)) {
    const entries = (await store.load(id))?.entries ?? [];
    if (entries.some((entry) => entry.name && fold(entry.name) === fold(name))) return true;
  }
  return false;
}

function withMendedName(kept: Try, offered: Try, now: number): Try {
  const [before, name] = [kept.seats[0].name, offered.seats[0].name];
  const { earlier_names } = kept.challenge;
  if (UNNAMED.includes(name) || [before, ...earlier_names].some((known) => fold(known) === fold(name)))
    return kept;
  const names = UNNAMED.includes(before) ? earlier_names : [...earlier_names, before].slice(-MAX_SEATS);
  const { played_at, day } = kept;
  return {
    ...offered,
    played_at,
    day,
    renamed_at: now,
    challenge: { ...offered.challenge, earlier_names: names },
  };
}

/** `game` is a link's, played again. */
export async function keepFriendsTry(store: Store, game: Game, now = Date.now()) {
  const offered = resultOf(game, game.table.rules.name, now);
  if (await isOwn(store, offered)) return;
  const apart = originOfTry(offered.challenge.fragment, offered.from);
  await store.transact("readwrite", async (open) => {
    const [kept, ...settled] = await Promise.all([
      open.get("received", offered.origin),
      open.has("deleted", offered.origin),
      open.has("deleted", apart),
      open.has("received", apart),
    ]);
    if (settled.includes(true)) return;
    open.put("received", offered.origin, kept ? withMendedName(kept, offered, now) : offered);
  });
}

/** The earlier names of this try were other people, who played the same moves. */
export function separateTry(store: Store, origin: string) {
  return store.transact("readwrite", async (open) => {
    const kept: Try | undefined = await open.get("received", origin);
    if (!kept) return;
    const challenge = { ...kept.challenge, earlier_names: [] };
    open.put("received", origin, { ...kept, challenge, renamed_at: Date.now() });
    for (const name of kept.challenge.earlier_names) {
      const hers = originOfTry(challenge.fragment, name);
      const seats = [{ ...kept.seats[0], name }];
      open.put("received", hers, { ...kept, origin: hers, seats, from: name, challenge });
    }
  });
}
