/** Backups: what goes out comes back, once, and nothing wrong gets in. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import { backupOf, restore, saveBackup } from "../../ui/engine/backup.js";
import { ZipWriter, listZip, unpack } from "../../ui/engine/backup/zip.js";
import { CARRIED } from "../../ui/lib/backup/carried.ts";
import { recall, remember } from "../../ui/lib/memory.ts";
import { KIT, Phone } from "./phone.js";

const NAMES = ['Zo"é} {\\', "Inès"];
const counts = ({ added, known, leftOut }) => [added, known, leftOut.length];
const saved = async ({ store }, options) => (await saveBackup(store, options)).file;
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
const filesOf = async (file) => unzipSync(await bytesOf(file));
const zipped = (files, options) => new Blob([zipSync(files, options)]);

/** A finished game, its rematch under way, and a game with real dice. */
async function evening() {
  const phone = new Phone();
  const first = await phone.start({}, NAMES);
  await first.play();
  await phone.time.pass(10);
  await first.do("rematch");
  const second = await phone.open(first.state.next);
  await phone.time.pass(10);
  await second.play(9);
  await phone.time.pass(10);
  await (await phone.start({ dice: "real" })).play(3);
  const text = await backupOf(phone.store, await phone.store.ids());
  return { phone, first, second, text, file: await saved(phone) };
}

test("another phone gets every game once, and throws the same dice", async () => {
  const { phone, second, file } = await evening();
  const other = new Phone();
  assert.deepEqual(counts(await restore(other.store, file)), [3, 0, 0]);
  assert.deepEqual(counts(await restore(other.store, file)), [0, 3, 0]);
  assert.deepEqual(await other.store.summaries(), await phone.store.summaries());
  assert.deepEqual(await filesOf(await saved(other)), await filesOf(file));
  const copy = await other.open(second.id);
  other.chance.state = phone.chance.state;
  await Promise.all([second.play(6), copy.play(6)]);
  const moves = ({ state }) => state.recent.map(({ dice, box }) => dice ?? box);
  assert.deepEqual(moves(copy), moves(second));
});

test("a backup opens once it has been unpacked and zipped again, or laid out anew", async () => {
  const { text, file } = await evening();
  const files = Object.entries(await filesOf(file));
  const again = files.flatMap(([name, bytes]) => [
    [`Mes parties/${name}`, bytes],
    [`__MACOSX/${name.replace(/[^/]*$/, "._$&")}`, new Uint8Array(9)],
  ]);
  const { games, rule_sets } = JSON.parse(text);
  // The padding puts games across the blocks that are read.
  const padded = games.map((game) => ({ note: "é".repeat(400_000), ...game }));
  const reshaped = `\ufeff${JSON.stringify({ rule_sets, games: padded, yam_backup: 1 }, null, 2)}`;
  for (const other of [zipped(Object.fromEntries(again), { level: 0 }), reshaped])
    assert.deepEqual(counts(await restore(new Phone().store, other)), [3, 0, 0]);
});

test("a zip holds more than 65,535 files", async () => {
  const zip = new ZipWriter();
  const empty = { size: 0, crc: 0, compression: 0 };
  for (let number = 0; number < 66_000; number++) zip.addPacked({ name: `${number}`, ...empty }, new Uint8Array());
  zip.add("last", "Zoé");
  const entries = await listZip(zip.finish("many.zip"));
  assert.deepEqual([entries.length, strFromU8(await unpack(entries.at(-1)))], [66_001, "Zoé"]);
});

test("a longer history replaces a shorter, never the reverse, and never a different one", async () => {
  const { phone, second, file } = await evening();
  const other = new Phone();
  await restore(other.store, file);
  await other.store.markSent(second.id, 5);
  const watching = await other.open(second.id);
  await second.play();
  assert.deepEqual(counts(await restore(other.store, await saved(phone))), [1, 2, 0]);
  assert.deepEqual(counts(await restore(other.store, file)), [0, 3, 0]);
  assert.deepEqual([watching.state, (await other.store.summary(second.id)).sent_seq], [second.state, 5]);

  const third = new Phone();
  await restore(third.store, file);
  await (await third.open(second.id)).do("pause");
  const { leftOut } = await restore(third.store, await saved(phone));
  assert.deepEqual(leftOut, [{ names: NAMES.toReversed(), day: "2023-11-14", code: "game_differs", details: {} }]);
  assert.equal((await third.events(second.id, "pause")).length, 1);
});

test("a deleted game stays deleted, on a new phone too, until she asks for it", async () => {
  const { phone, first, file } = await evening();
  await phone.store.delete(first.id);
  const other = new Phone();
  await restore(other.store, await saved(phone, { carried: CARRIED }), { carried: CARRIED });
  for (const { store } of [phone, other]) {
    assert.equal((await restore(store, file)).deleted, 1);
    assert.equal(await store.summary(first.id), undefined);
    assert.deepEqual(counts(await restore(store, file, { undelete: true })), [1, 2, 0]);
  }
});

test("a game that is damaged on the phone is named, the others are saved, and a backup mends it", async () => {
  const damages = [
    (disk, id) => disk.delete(`yam.store.1/events/${id}/0`),
    (disk, id) => disk.set(`yam.store.1/events/${id}/0`, JSON.stringify('[{"seq":1,')),
    (disk, id) => disk.set(`yam.store.1/events/${id}/0`, JSON.stringify("[null]")),
    (disk, id) => disk.set(`yam.store.1/secrets/${id}`, '"another"'),
  ];
  const { phone, first, file: whole } = await evening();
  for (const damage of damages) {
    damage(phone.disk, first.id);
    const { file, leftOut } = await saveBackup(phone.store);
    assert.deepEqual(leftOut, [{ names: NAMES, day: "2023-11-14", code: "phone_game_damaged", details: {} }]);
    assert.deepEqual(counts(await restore(new Phone().store, file)), [2, 0, 0]);
    assert.deepEqual(counts(await restore(phone.store, whole)), [1, 2, 0]);
  }
  const kitName = [...phone.disk.keys()].find((name) => name.includes("/kits/"));
  phone.disk.set(kitName, '"{"');
  assert.deepEqual(await phone.store.kits(), []);
  await restore(phone.store, whole);
  assert.deepEqual(await phone.store.kits(), [KIT]);
  phone.disk.set(`yam.store.1/summaries/${first.id}`, '"nonsense"');
  assert.equal((await phone.store.summaries()).length, 2);
  assert.equal((await saveBackup(phone.store)).leftOut.length, 1);
});

test("a game that is damaged in the file is refused alone", async () => {
  const { second, file } = await evening();
  const damages = {
    wrong_dice: ({ events }) => events[4].dice.splice(0, 1, (events[4].dice[0] % 6) + 1),
    secret_not_revealed: (record) => (record.secret = null),
    seats_disagree: ({ seats }) => seats[0].total++,
    bad_event: ({ events }) => events.splice(5, 1),
    not_started: (record) => Object.assign(record, { events: record.events.slice(0, 1), seats: [] }),
    backup_lacks_rules: ({ rules }) => (rules.name = "other"),
    not_a_record: (record) => (record.id = "../../../../../../../."),
    too_complex: (record) => (record.more = Array.from({ length: 100_000 }, () => [])),
    file_too_large: (record) => (record.more = " ".repeat(9e6)),
  };
  const files = await filesOf(file);
  const name = Object.keys(files).find((one) => one.includes(second.id));
  for (const [code, damage] of Object.entries(damages)) {
    const [record, { store }] = [JSON.parse(strFromU8(files[name])), new Phone()];
    damage(record);
    const damaged = zipped({ ...files, [name]: strToU8(JSON.stringify(record)) }, { level: 0 });
    const { added, leftOut } = await restore(store, damaged);
    assert.deepEqual([added, leftOut.map((game) => [game.day, game.code])], [2, [["2023-11-14", code]]]);
    assert.equal((await store.summaries()).length, 2);
  }
  // One bit of a time, which no replay would notice.
  const bytes = Buffer.from(await bytesOf(zipped(files, { level: 0 })));
  bytes[bytes.indexOf('"at":', bytes.indexOf(name)) + 15] ^= 1;
  const { added, leftOut } = await restore(new Phone().store, new Blob([bytes]));
  assert.deepEqual([added, leftOut[0].code, leftOut[0].day], [2, "damaged_file", "2023-11-14"]);
});

test("what is no backup, or is past a limit, is refused whole", async () => {
  const { text, file } = await evening();
  const files = [
    ["not_a_backup", ""],
    ["not_a_backup", '["yam_backup"]'],
    ["not_a_backup", text.slice(0, -200)],
    ["not_a_backup", " ".repeat(3e6)],
    ["not_a_backup", zipped({ "photo.jpg": new Uint8Array(9) })],
    ["missing_key", '{"yam_backup": 1}'],
    ["newer_format", text.replace('"yam_backup":1', '"yam_backup":3')],
    ["newer_format", zipped({ "yam-phone/backup.json": strToU8('{"yam_backup": 3}') })],
    ["bad_list", `{"yam_backup": 1, "games": [${"{},".repeat(3e5)}{}], "rule_sets": []}`],
    ["damaged_archive", file.slice(0, -200)],
    ["backup_of_a_club", zipped({ "club.json": strToU8("{}"), "games/1.json": strToU8("{}") })],
  ];
  const { store, disk } = new Phone();
  for (const [code, wrong] of files) await assert.rejects(restore(store, wrong), { code });
  assert.equal(disk.size, 0);
});

test("a store that fills up says so, and keeps whole games only", async () => {
  const { text } = await evening();
  const { store, disk } = new Phone();
  disk.room = 7;
  await assert.rejects(restore(store, text), { code: "storage_full" });
  const [{ id }] = await store.summaries();
  assert.ok([...disk.keys()].every((name) => name.includes(id) || name.includes("/kits/")));
});

test("what she would miss comes back beside what the new phone has, and nonsense does not", async () => {
  const { phone } = await evening();
  const deck = (puzzles, solved) => ({ waiting: [], noted: [], puzzles: puzzles.map((id) => ({ id })), solved });
  remember("puzzles", deck(["a", "b"], ["c"]));
  remember("club_kits", [KIT]);
  remember("options", [["rules", "simple"]]);
  remember("tutor", 5);
  const file = await saved(phone, { carried: CARRIED });
  remember("puzzles", deck(["b", "c", "d"], []));
  remember("options", [["rules", "yatzy"]]);
  for (const key of ["club_kits", "tutor"]) remember(key, null);

  const { added, notRestored } = await restore(new Phone().store, file, { carried: CARRIED });
  assert.deepEqual([added, notRestored], [3, ["tutor"]]);
  assert.deepEqual(
    ["puzzles", "club_kits", "options", "tutor"].map((key) => recall(key, null)),
    [deck(["b", "d", "a"], ["c"]), [KIT], [["rules", "yatzy"]], null],
  );
});

test("a correction and a rematch move no game, and a clock that said 2099 heads no history", async () => {
  const phone = new Phone();
  const old = await phone.start({ dice: "real" });
  await old.play();
  const before = await phone.store.summary(old.id);
  await phone.time.pass(40 * 86_400_000);
  const later = await phone.create();
  await phone.time.pass(1000);
  const box = old.state.seats[0].last_box;
  assert.equal(await old.do("erase", 0, { box }), null);
  await old.play();
  await old.do("rematch");
  const [, second, third] = await phone.store.summaries();
  assert.deepEqual([second.id, third.id, third.day, third.played_at], [later, old.id, before.day, before.played_at]);

  phone.time.now = Date.UTC(2099, 0, 1) - 1_700_000_000_000;
  const ahead = await phone.create();
  const noticed = (await phone.store.summaries())[0];
  assert.ok(noticed.id === ahead && Math.abs(noticed.played_at - Date.now()) < 60_000);
  phone.time.now = Date.now() + 1000 - 1_700_000_000_000;
  const today = await phone.create();
  assert.deepEqual((await phone.store.summaries()).slice(0, 2).map(({ id }) => id), [today, ahead]);
  assert.equal((await phone.store.summary(ahead)).played_at, noticed.played_at);
});

test("a game begun at 00:30 on 1 January in Paris keeps that date on a phone elsewhere", async () => {
  const phone = new Phone();
  phone.time.now = Date.UTC(2024, 11, 31, 23, 30) - 1_700_000_000_000;
  const id = await phone.create();
  process.env.TZ = "America/Martinique";
  const other = new Phone();
  await restore(other.store, await saved(phone));
  process.env.TZ = "Europe/Paris";
  for (const { store } of [phone, other]) assert.equal((await store.summary(id)).day, "2025-01-01");
});
