/** Phones play, correct, delete and swap links in any order. After each step, each has what a plain model says. */

import assert from "node:assert/strict";

import { undo } from "../../../ui/lib/history/received.ts";
import { Chance, given, seedCrypto, WALL_START_MS } from "../../engine/support.js";
import { Phone, playAtRandom } from "./phones.js";

const NAMES = ["Zoé", "Inès", "<b>Léa", "Piotr 🎲"];
const HOUR_MS = 3600_000;
const [kits, seeds, steps] = given();
const met = {};

async function walk(seed) {
  const chance = new Chance(seed);
  seedCrypto(seed);
  // The last phone lacks the last rules. In the model, a phone holds a version of each game, or null once deleted.
  const phones = NAMES.map((name, place) => new Phone(name, place < NAMES.length - 1 ? kits : kits.slice(0, -1)));
  const holds = new Map(phones.map((phone) => [phone, new Map()]));
  const versions = new Map();
  const links = [];
  let now = WALL_START_MS;

  const held = (phone) => [...holds.get(phone)].flatMap(([origin, version]) => (version === null ? [] : origin));
  const totalsOf = ({ table }) => table.seats.map(({ name, position }) => [name, position.sheet.total]);
  function learn(phone, origin, version) {
    const before = holds.get(phone).get(origin);
    if (before !== null) holds.get(phone).set(origin, Math.max(version, before ?? 0));
  }
  function noteVersion(phone, origin) {
    const known = [...(versions.get(origin)?.totals ?? []), totalsOf(phone.records.get(origin).game)];
    versions.set(origin, { player: phone, totals: known });
    learn(phone, origin, known.length - 1);
  }
  async function share(phone, origin) {
    const { link, origins } = await phone.share(origin);
    links.push({ link, games: origins.map((one) => [one, holds.get(phone).get(one)]) });
    return origins;
  }
  async function open(phone, { link, games }) {
    for (const { outcome } of await phone.open(`Bravo !\n${link}.`)) met[outcome] = (met[outcome] ?? 0) + 1;
    for (const [origin, version] of games) learn(phone, origin, version);
  }
  async function check(phone) {
    const found = (await phone.games()).map(({ origin, seats }) => [origin, seats.map(({ name, total }) => [name, total])]);
    const right = held(phone).map((origin) => [origin, versions.get(origin).totals[holds.get(phone).get(origin)]]);
    assert.deepEqual(found.sort(), right.sort(), `seed ${seed}, ${phone.owner}'s phone`);
  }

  const playedHere = (phone) => chance.pick([...phone.records.keys()].filter((origin) => versions.get(origin).player === phone));
  const actions = {
    async play(phone) {
      const kit = chance.pick(kits.filter(({ layout }) => phone.rules.has(layout.fingerprint)));
      const names = NAMES.filter((name) => name === phone.owner || !chance.oneIn(3));
      noteVersion(phone, await phone.keep(kit, playAtRandom(kit, names, now, chance)));
    },
    async correct(phone, origin = playedHere(phone)) {
      if (!origin) return;
      const { rules, seats } = phone.records.get(origin).game.table;
      const [seat, box] = [chance.below(seats.length), chance.pick(rules.boxes)];
      const points = chance.pick(box.row.points.filter((one) => one !== seats[seat].position.sheet.get(box.name)));
      await phone.command(origin, { do: "correct", seat, box: box.name, points }, now);
      noteVersion(phone, origin);
    },
    async rematch(phone, origin = playedHere(phone)) {
      if (origin && phone.records.get(origin).game.table.rematchedAtMs === null)
        await phone.command(origin, { do: "rematch" }, now);
    },
    async delete(phone, origin = chance.pick(held(phone))) {
      if (!origin || chance.oneIn(2)) return;
      await phone.delete(origin);
      holds.get(phone).set(origin, null);
    },
    /** A whole record, as a backup brings one. */
    async copy(phone, origin = playedHere(phone), other = chance.pick(phones)) {
      if (!origin || other.records.has(origin) || holds.get(other).get(origin) === null) return;
      const { kit, game, id } = phone.records.get(origin);
      await other.keep(kit, game, id);
      learn(other, origin, holds.get(phone).get(origin));
    },
    share: (phone, origin = chance.pick(held(phone))) => origin && share(phone, origin),
    open: (phone) => links.length && open(phone, chance.pick(links)),
    undo: async (phone) => links.length && undo(phone.store, await phone.open(chance.pick(links).link)),
  };

  for (let step = 0; step < steps; step++) {
    now += chance.oneIn(8) ? 24 * HOUR_MS : HOUR_MS / 4;
    const phone = chance.pick(phones);
    await actions[chance.pick([...Object.keys(actions), "correct", "share", "open", "open"])](phone);
    await check(phone);
  }

  for (const phone of phones) {
    const shared = new Set();
    for (const origin of held(phone)) if (!shared.has(origin)) for (const one of await share(phone, origin)) shared.add(one);
  }
  for (const phone of phones) {
    const waiting = [...links];
    while (waiting.length) await open(phone, waiting.splice(chance.below(waiting.length), 1)[0]);
    await check(phone);
  }

  // Whoever has not deleted a game has the same result, and with its rules the same sheets.
  const seen = new Map();
  for (const phone of phones.slice(0, -1)) {
    for (const { origin, day, played_at, elapsed_ms, seats } of await phone.games()) {
      const result = [day, played_at, elapsed_ms, seats.map((seat) => [seat.name, seat.rank, seat.sheet, seat.yams, seat.played_ms])];
      assert.deepEqual(result, seen.get(origin) ?? result, `seed ${seed}`);
      seen.set(origin, result);
    }
  }
}

for (const seed of seeds) await walk(seed);
console.log(JSON.stringify(met));
