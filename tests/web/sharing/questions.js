/** What Python's tests ask about links, histories and names. */

import { asRefusal } from "../../../ui/engine/rules/errors.js";
import { replayLink } from "../../../ui/engine/table/links.js";
import { keepFriendsTry, separateTry } from "../../../ui/lib/challenge/friends.ts";
import { challengeStandings } from "../../../ui/lib/challenge/tries.ts";
import { readEvening } from "../../../ui/lib/evening/link.ts";
import { allReceived, historyToSave, restoreHistory } from "../../../ui/lib/history/received.ts";
import { withOpenSheets } from "../../../ui/lib/history/sheets.ts";
import { addSheets } from "../../../ui/lib/history/upgrading.ts";
import { recall, remember } from "../../../ui/lib/memory.ts";
import { peopleBy } from "../../../ui/lib/names/merges.ts";
import { nearName } from "../../../ui/lib/names/near.ts";
import { noteRename, ownName, setOwnName } from "../../../ui/lib/names/state.ts";
import { Chance, given, WALL_START_MS } from "../../engine/support.js";
import { Phone, playAtRandom } from "./phones.js";

const outcomes = (changes) => changes.map(({ outcome }) => outcome);
const lines = (games) => games.map(({ seats, challenge }) => [seats[0].name, seats[0].total, challenge.retry]).sort();

async function phoneWith(kit, records) {
  const phone = new Phone("Zoé", [kit]);
  for (const record of records) await phone.keepRecord(kit, record);
  return phone;
}

const QUESTIONS = {
  /** For each kit, the length of the link of ten games, and whether their sheets come back. */
  async lengths(kits, names) {
    const answers = [];
    for (const kit of kits) {
      const [chance, phone, friend] = [new Chance(1), new Phone(names[0], [kit]), new Phone("", [kit])];
      for (let round = 0; round < 10; round++)
        await phone.keep(kit, playAtRandom(kit, names, WALL_START_MS + round * 900_000, chance));
      const { link } = await phone.share();
      await friend.open(link);
      const sheets = async (one) => JSON.stringify((await one.games()).map(({ seats }) => seats.map(({ sheet }) => sheet)));
      answers.push([link.length, (await sheets(friend)) === (await sheets(phone))]);
    }
    return answers;
  },

  share: async (kit, records) => (await (await phoneWith(kit, records)).share()).link,

  /** Each text's games as a club takes them, or the code of its refusal. */
  read: (kits, texts) =>
    texts.map((text) => {
      try {
        const { rules } = new Phone("", kits);
        return readEvening(text, rules).games.map((game) => withOpenSheets(game, rules));
      } catch (error) {
        return asRefusal(error).code;
      }
    }),

  /** The days of a link's games, once they are in a history. */
  async days(kit, link) {
    const phone = new Phone("", [kit]);
    await phone.open(link);
    return [outcomes(await phone.open(link)), (await phone.games()).map(({ day }) => day)];
  },

  /** A phone whose summaries are those of the first releases opens its own link. */
  async upgraded(kit, records) {
    const phone = await phoneWith(kit, records);
    const [{ link }, right] = [await phone.share(), await phone.store.summaries()];
    await phone.store.transact("readwrite", async (open) => {
      for (const { origin, seats, ...rest } of await open.all("summaries")) {
        const bare = seats.map(({ player, name, bot, total, rank, left, turns }) => ({ player, name, bot, total, rank, left, turns }));
        open.put("summaries", rest.id, { ...rest, seats: bare });
      }
    });
    const opened = outcomes(await phone.open(link));
    await addSheets(phone.store, await phone.store.summaries());
    return [opened, await phone.store.summaries(), right];
  },

  /** A friend merges two names, then separates them, and shares each time. The links are opened in this order. */
  async renamed(kit, record, order) {
    const sender = await phoneWith(kit, [record]);
    const links = [];
    for (const merges of [[], [{ name: "Piote", into: "Piotr", at: 5 }], [{ name: "Piote", into: null, at: 6 }]]) {
      sender.merges = merges;
      links.push((await sender.share()).link);
    }
    const phone = new Phone("", [kit]);
    for (const place of order) await phone.open(links[place]);
    return (await phone.games()).map(({ seats }) => seats.map(({ name }) => name));
  },

  /** A new phone restores a history in which the first game of the link was deleted, then opens that link. */
  async restored(kit, link, damage) {
    const [old, fresh] = [new Phone("", [kit]), new Phone("", [kit])];
    await old.delete((await old.open(link))[0].game.origin);
    const saved = await historyToSave(old.store);
    saved.received.unshift(...damage.map((change) => ({ ...saved.received[0], ...change })));
    const refusal = await restoreHistory(fresh.store, saved).catch((error) => asRefusal(error).code);
    return [refusal, outcomes(await fresh.open(link)), await allReceived(fresh.store), await allReceived(old.store)];
  },

  /** A phone with these tries opens these links. Gives its lines, its ranking, and its lines once each try is separated. */
  async friends(kit, records, links) {
    const phone = await phoneWith(kit, records);
    for (const link of links) await keepFriendsTry(phone.store, replayLink(link, [kit]));
    const games = await phone.games();
    for (const { origin } of games) await separateTry(phone.store, origin);
    for (const link of links) await keepFriendsTry(phone.store, replayLink(link, [kit]));
    const ranking = challengeStandings(games).map(({ name, played, wins }) => [name, played, wins]);
    return [lines(games), ranking, lines(await phone.games())];
  },

  people: (merges, names) => names.map((name) => peopleBy(merges)(name).name),

  /** The remembered names and the phone's owner, once a seat is renamed. */
  rename(names, owner, old, name) {
    remember("names", names);
    setOwnName(owner);
    noteRename(old, name);
    return [recall("names"), ownName()];
  },

  near: (known, names) => names.map((name) => nearName(name, known) ?? null),
};

const answers = [];
for (const [question, ...values] of given()) answers.push(await QUESTIONS[question](...values));
console.log(JSON.stringify(answers));
