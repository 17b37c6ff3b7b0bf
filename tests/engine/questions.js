/** Small questions that Python's tests ask of the engine. */

import { restore, saveBackup } from "../../ui/engine/backup.js";
import { LocalLink } from "../../ui/engine/link.js";
import { asRefusal } from "../../ui/engine/rules/errors.js";
import { checkKit } from "../../ui/engine/rules/kit.js";
import { RuleSet } from "../../ui/engine/rules/ruleset.js";
import { Sheet } from "../../ui/engine/rules/sheet.js";
import { Solitaire } from "../../ui/engine/rules/solitaire.js";
import { fold, tidy } from "../../ui/engine/rules/text.js";
import { Store } from "../../ui/engine/store.js";
import { Memory } from "../../ui/engine/store/memory.js";
import { Game } from "../../ui/engine/table/game.js";
import { readRecord } from "../../ui/engine/table/record.js";
import { CARRIED } from "../../ui/lib/backup/carried.ts";
import { recall } from "../../ui/lib/memory.ts";
import { Chance, FakeTime, carelessThinker, given, legalMove } from "./support.js";

function refusalOf(action) {
  try {
    action();
    return null;
  } catch (error) {
    return asRefusal(error);
  }
}

/** Play a stored game on, for so many moves or to its end, and give its record. */
async function playOn(store, id, moves, time = new FakeTime()) {
  const chance = new Chance(moves);
  const link = new LocalLink(id, {
    store,
    clock: time.clock(),
    thinkerFor: (kit) => carelessThinker(kit, chance),
  });
  let state;
  await link.open((message) => (state = message.state ?? state));
  for (; moves && state.status === "playing"; moves--) {
    const seat = state.active.find((number) => !state.seats[number].bot);
    if (seat !== undefined) await link.command(legalMove(state, seat, chance));
    await time.pass(700);
  }
  const record = await link.record();
  link.close();
  return record;
}

/** What a store holds, and its games' records once they are played out. */
async function playedOut(store) {
  const summaries = await store.summaries();
  const records = [];
  for (const { id } of summaries) records.push(await playOn(store, id, 10_000));
  return { summaries, records };
}

const QUESTIONS = {
  texts: (texts) => texts.map((text) => [fold(text), tidy(text)]),

  kits: (kits) => kits.map((kit) => refusalOf(() => checkKit(kit))),

  /** Each position's legal boxes, or its refusal. */
  positions: (kit, positions) =>
    positions.map(([points, ...turn]) => {
      const position = () => Solitaire.at(Sheet.of(new RuleSet(kit), points), ...turn);
      return refusalOf(position) ?? position().legal;
    }),

  /** For each `[kit, positions]`: what each verb does to each box, and what a lost turn strikes. */
  moves: (cases) =>
    cases.flatMap(([kit, positions]) => {
      const rules = new RuleSet(kit);
      return positions.map(([points, ...turn]) => {
        const position = Solitaire.at(Sheet.of(rules, points), ...turn);
        const boxes = rules.boxes.map(({ name }) => [
          refusalOf(() => position.write(name)) ?? position.write(name).sheet.total,
          refusalOf(() => position.announce(name)),
        ]);
        return [boxes, Object.values(position.forfeit())];
      });
    }),

  records: (kit, records) => records.map((record) => refusalOf(() => readRecord(record, new RuleSet(kit)))),

  /** Each command's refusal, on a game that is said to have `seq` events. */
  longGame(kit, record, cases) {
    const { table, secret } = readRecord(record, new RuleSet(kit));
    return cases.map(([seq, command]) =>
      refusalOf(() => new Game({ ...table, seq }, secret).play(command, 0)),
    );
  },

  /** `again` is the backup that the phone then makes, in base 64. */
  async restored(file, encoding = "utf8") {
    const store = new Store();
    const report = await restore(store, new Blob([Buffer.from(file, encoding)]), { carried: CARRIED });
    const again = Buffer.from(await (await saveBackup(store)).file.arrayBuffer()).toString("base64");
    const remembered = Object.fromEntries(["me", "puzzles", "options"].map((key) => [key, recall(key, null)]));
    return { report, again, remembered, ...(await playedOut(store)) };
  },

  stored: (texts) => playedOut(new Store(new Memory(new Map(Object.entries(texts))))),
};

const [question, ...values] = given();
console.log(JSON.stringify(await QUESTIONS[question](...values)));
