/** Backups: what goes out comes back, once, and nothing wrong gets in. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { backupOf, restore } from "../../ui/engine/backup.js";
import { Phone } from "./phone.js";

const counts = ({ added, known, refused }) => [added, known, refused];

/** A finished game, its rematch under way, and a game with real dice. */
async function evening() {
  const phone = new Phone();
  const first = await phone.start({}, ['Zo"é} {\\', "Inès"]);
  await first.play();
  await phone.time.pass(10);
  await first.do("rematch");
  const second = await phone.open(first.state.next);
  await phone.time.pass(10);
  await second.play(9);
  await phone.time.pass(10);
  await (await phone.start({ dice: "real" })).play(3);
  return { phone, second, text: await backupOf(phone.store) };
}

test("another phone gets every game once, however the file is laid out, and throws the same dice", async () => {
  const { phone, second, text } = await evening();
  const other = new Phone();
  const { games, rule_sets } = JSON.parse(text);
  const reshaped = `\ufeff${JSON.stringify({ rule_sets, games: [...games, games[0]], yam_backup: 1 }, null, 2)}`;
  assert.deepEqual(counts(await restore(other.store, reshaped)), [3, 1, 0]);
  assert.deepEqual(counts(await restore(other.store, text)), [0, 3, 0]);
  assert.deepEqual(await other.store.summaries(), await phone.store.summaries());
  assert.equal(await backupOf(other.store), text);
  const copy = await other.open(second.id);
  other.chance.state = phone.chance.state;
  await Promise.all([second.play(6), copy.play(6)]);
  const moves = ({ state }) => state.recent.map(({ dice, box }) => dice ?? box);
  assert.deepEqual(moves(copy), moves(second));
});

test("a longer history replaces a shorter, never the reverse, and never a different one", async () => {
  const { phone, second, text } = await evening();
  const other = new Phone();
  await restore(other.store, text);
  await other.store.markSent(second.id, 5);
  const watching = await other.open(second.id);
  await second.play();
  assert.deepEqual(
    counts(await restore(other.store, await backupOf(phone.store, [second.id, "none"]))),
    [1, 0, 0],
  );
  assert.deepEqual(counts(await restore(other.store, text)), [0, 3, 0]);
  assert.deepEqual([watching.state, (await other.store.summary(second.id)).sent_seq], [second.state, 5]);

  const third = new Phone();
  await restore(third.store, text);
  await (await third.open(second.id)).do("pause");
  const { refusals } = await restore(third.store, await backupOf(phone.store, [second.id]));
  assert.deepEqual(refusals, [{ place: 1, code: "game_differs", details: {} }]);
  assert.equal((await third.events(second.id, "pause")).length, 1);
});

test("a damaged game is refused alone", async () => {
  const { text } = await evening();
  const damages = {
    wrong_dice: ({ record }) => record.events[4].dice.splice(0, 1, (record.events[4].dice[0] % 6) + 1),
    secret_not_revealed: ({ record }) => (record.secret = null),
    seats_disagree: ({ record }) => record.seats[0].total++,
    bad_event: ({ record }) => record.events.splice(5, 1),
    not_started: ({ record }) => Object.assign(record, { events: record.events.slice(0, 1), seats: [] }),
    backup_lacks_rules: ({ record }) => (record.rules.name = "other"),
    not_a_record: (game) => (game.id = "../../../../../../../."),
  };
  for (const [code, damage] of Object.entries(damages)) {
    const [backup, { store }] = [JSON.parse(text), new Phone()];
    damage(backup.games[1]);
    const { added, refusals } = await restore(store, JSON.stringify(backup));
    assert.deepEqual([added, refusals.map((found) => [found.place, found.code])], [2, [[2, code]]]);
    assert.equal((await store.summaries()).length, 2);
  }
  const deep = text.replace('"rules":{', `"rules":{"deep":${"[".repeat(100_000)}${"]".repeat(100_000)},`);
  assert.deepEqual(counts(await restore(new Phone().store, deep)), [2, 0, 1]);
});

test("what is no backup, or is past a limit, is refused whole", async () => {
  const { text } = await evening();
  const files = [
    ["not_a_backup", ""],
    ["not_a_backup", '["yam_backup"]'],
    ["not_a_backup", text.slice(0, -200)],
    ["not_a_backup", `{"yam_backup": 1, "games": [{"id": "${"x".repeat(9e6)}"}], "rule_sets": []}`],
    ["missing_key", '{"yam_backup": 1}'],
    ["newer_format", text.replace('"yam_backup": 1', '"yam_backup": 2')],
    ["bad_list", `{"yam_backup": 1, "games": [${"{},".repeat(1e6)}{}], "rule_sets": []}`],
    ["file_too_large", " ".repeat(2 ** 28 + 1)],
  ];
  const { store, disk } = new Phone();
  for (const [code, file] of files) await assert.rejects(restore(store, file), { code });
  assert.equal(disk.size, 0);
});

test("a store that fills up keeps whole games only", async () => {
  const { text } = await evening();
  const { store, disk } = new Phone();
  disk.room = 7;
  const { added, refusals } = await restore(store, text);
  assert.deepEqual([added, refusals.map(({ code }) => code)], [1, ["storage_full", "storage_full"]]);
  const [{ id }] = await store.summaries();
  assert.ok([...disk.keys()].every((name) => name.includes(id) || name.includes("/kits/")));
});
