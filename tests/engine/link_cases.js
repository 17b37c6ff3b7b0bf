/** LocalLink: reloads, second tabs, sleep, bots, and a store that fails. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { KIT, Phone } from "./phone.js";
import { settle } from "./support.js";

const types = (tab) => tab.heard.map(({ type }) => type);
const COUNTDOWN_MS = 2700;

test("messages come in the socket's order, and a state before its command's answer", async () => {
  const tab = await new Phone().start();
  assert.deepEqual(types(tab), ["kit", "state", "you"]);
  assert.deepEqual(tab.heard[0].kit, KIT);
  assert.match(tab.id, /^[\w-]{22}$/);
  assert.equal(await tab.do("pause"), null);
  assert.deepEqual(types(tab).slice(3), ["you", "state"]);
});

test("a move brings one state, of plain JSON, which shares what has not changed with the last", async () => {
  const tab = await new Phone().start();
  await tab.do("throw", 0);
  const [before, heard] = [tab.state, tab.all("state").length];
  await tab.do("write", 0, { box: Object.keys(before.seats[0].legal)[0] });
  await settle();
  assert.equal(tab.all("state").length, heard + 1);
  assert.deepEqual(tab.state, JSON.parse(JSON.stringify(tab.state)));
  assert.equal(tab.state.seats[1].sheet, before.seats[1].sheet);
  assert.deepEqual(before.seats[0].sheet, {});
});

test("a game needs a person, and bots of one name are numbered", async () => {
  const phone = new Phone();
  await assert.rejects(phone.create({}, [], ["queen"]), { code: "last_player" });
  await assert.rejects(phone.create({}, ["Zoé"], ["king"]), { code: "bad_choice" });
  assert.deepEqual(await phone.store.summaries(), []);
  const { state } = await phone.start({ clock_s: 0 }, ["robot"], ["queen", "novice"]);
  assert.deepEqual(
    state.seats.map(({ name }) => name),
    ["robot", "Robot 2", "Robot 3"],
  );
});

test("a reload gives the same dice and holds, across pages of events", async () => {
  const phone = new Phone();
  const tab = await phone.start({}, ["A", "B", "C", "D", "E", "F"]);
  while (tab.state.seq < 140 || tab.state.seats[0].throws !== 1) await tab.play(1);
  const hold = { type: "hold", seat: 0, step: tab.state.seats[0].step, hold: [1, 3] };
  tab.link.tell(hold);
  tab.link.close();
  const again = await phone.open(tab.id);
  assert.deepEqual(again.state, tab.state);
  assert.deepEqual(again.heard[2], hold);
  await again.do("throw", 0);
  assert.deepEqual((await phone.open(tab.id)).all("hold"), []);
});

test("a skip that passes keeps her holds, through a reload too", async () => {
  const phone = new Phone();
  const tab = await phone.start({ clock_s: 5 });
  await phone.time.pass(COUNTDOWN_MS);
  await tab.do("throw", 0);
  tab.link.tell({ type: "hold", seat: 0, hold: [1, 3] });
  await phone.time.pass(6000);
  const kept = [{ type: "hold", seat: 0, step: 2, hold: [1, 3] }];
  assert.deepEqual([tab.all("hold"), (await phone.open(tab.id)).all("hold")], [kept, kept]);
});

test("two tabs follow each other, and the same tap in both spends one throw", async () => {
  const phone = new Phone();
  const one = await phone.start();
  const two = await phone.open(one.id);
  const answers = await Promise.all([one.do("throw", 0), two.do("throw", 0)]);
  assert.deepEqual(answers, [null, { code: "stale_step", details: {} }]);
  assert.deepEqual(two.state, one.state);
  one.link.tell({ type: "hold", seat: 0, hold: [2] });
  one.link.tell({ type: "hold", seat: 0, step: 0, hold: [4] });
  one.link.tell({ type: "charm", seat: 0, target: 1, charm: "cat" });
  one.link.tell({ type: "charm", seat: 0, target: 5, charm: "cat" });
  await settle();
  assert.deepEqual(two.heard.slice(-2), [
    { type: "hold", seat: 0, step: 1, hold: [2] },
    { type: "charm", seat: 0, target: 1, charm: "cat" },
  ]);
  assert.deepEqual([one.all("hold"), one.errors], [[], ["unknown_seat"]]);
});

test("a tab that missed the news is not refused on its old view", async () => {
  const phone = new Phone();
  const one = await phone.start();
  const two = await phone.open(one.id);
  phone.store.announce = () => {};
  await one.do("pause");
  assert.equal(await two.do("resume"), null);
  one.clock.setAwake(true);
  await settle();
  assert.equal(one.state.seq, two.state.seq);
});

test("with two tabs, skips and bots' moves happen once, on the later tab's clock", async () => {
  const phone = new Phone();
  const one = await phone.start({ clock_s: 5 }, ["Zoé"], ["regular"]);
  await phone.time.pass(COUNTDOWN_MS + 4000);
  const two = await phone.open(one.id);
  await phone.time.pass(5999);
  assert.equal(one.state.seats[0].skips, 0);
  await phone.time.pass(3000);
  assert.deepEqual(
    [(await phone.events(one.id, "skip")).length, (await phone.events(one.id, "write")).length],
    [1, 1],
  );
  assert.deepEqual([two.state, one.errors, two.errors], [one.state, [], []]);
});

test("two tabs that ask for a rematch get one game, which has started", async () => {
  const phone = new Phone();
  const one = await phone.start();
  await one.play();
  const two = await phone.open(one.id);
  assert.deepEqual(await Promise.all([one.do("rematch"), two.do("rematch")]), [null, null]);
  assert.equal(two.state.next, one.state.next);
  assert.equal((await phone.store.summaries()).length, 2);
  const { status, evening, seats } = (await phone.open(one.state.next)).state;
  assert.deepEqual([status, evening.round, seats[0].name], ["playing", 2, "Inès"]);
});

test("no clock runs while the page is hidden or frozen", async () => {
  const phone = new Phone();
  const tab = await phone.start({ clock_s: 5 });
  await phone.time.pass(COUNTDOWN_MS + 4000);
  tab.clock.setAwake(false);
  assert.ok(phone.time.idle);
  await phone.time.pass(60_000);
  tab.clock.setAwake(true);
  assert.equal(tab.state.seats[0].clock_ms, 5000);
  for (const frozenMs of [1500, 60_000]) {
    await phone.time.pass(4600);
    phone.time.now += frozenMs;
    await phone.time.pass(0);
    assert.deepEqual([tab.state.seats[0].skips, tab.state.seats[0].clock_ms], [0, 5000]);
  }
  await phone.time.pass(6000);
  assert.equal(tab.state.seats[0].skips, 1);
});

test("a write that fails at any point changes nothing, and costs no turn", async () => {
  const phone = new Phone();
  const tab = await phone.start({ clock_s: 2 });
  await phone.time.pass(COUNTDOWN_MS);
  const [before, { seq }] = [new Map(phone.disk), tab.state];
  phone.disk.room = 0;
  assert.deepEqual(await tab.do("throw", 0), { code: "storage_full", details: {} });
  await assert.rejects(phone.create(), { code: "storage_full" });
  await phone.time.pass(20_000);
  assert.deepEqual([new Map(phone.disk), tab.state.seq, tab.errors], [before, seq, ["storage_full"]]);
  phone.disk.room = Infinity;
  assert.equal(await tab.do("abandon"), null);
  const ended = new Map(phone.disk);
  let room = 0;
  for (; (phone.disk.room = room), await tab.do("rematch"); room++)
    assert.deepEqual(new Map(phone.disk), ended);
  assert.ok(room > 3);
});

test("a bot moves at its pace, shows its hold, and sees only its dice and the sheets", async () => {
  const phone = new Phone();
  const asked = [];
  const choose = async (...question) => asked.push(question) && { keep: question[0].dice.slice(0, 1) };
  const tab = await phone.open(await phone.create({}, ["Zoé"], ["queen"]), {
    thinkerFor: () => ({ choose }),
  });
  await tab.do("break", 0);
  await phone.time.pass(350 + 699);
  const { dice, throws } = tab.state.seats[1];
  assert.deepEqual([throws, tab.heard.at(-1)], [1, { type: "hold", seat: 1, step: 1, hold: [0] }]);
  await phone.time.pass(1);
  assert.equal(tab.state.seats[1].throws, 2);
  assert.deepEqual(asked[0], [{ sheet: {}, dice, throws: 1, sec: true, rivals: [{}] }, "queen", asked[1][2]]);
  await tab.do("pause");
  await phone.time.pass(10_000);
  assert.deepEqual([tab.state.seats[1].throws, tab.errors, phone.time.idle], [2, [], true]);
});

test("a bot whose thinker fails says so once, and tries again", async (context) => {
  context.mock.method(console, "warn", () => {});
  const phone = new Phone();
  const answers = [null, null, { keep: [9] }, { write: "libre.1" }];
  const noServer = Object.assign(new Error("No worker."), { code: "unreachable" });
  const thinkerFor = async () => ({ choose: async () => answers.shift() ?? Promise.reject(noServer) });
  const tab = await phone.open(await phone.create({ order: "race" }, ["Zoé"], ["queen"]), { thinkerFor });
  await phone.time.pass(7400);
  assert.deepEqual(
    [tab.errors, tab.state.seats[1].last_box],
    [["thinker_failed", "face_not_thrown"], "libre.1"],
  );
});

test("the solver is made ready only where it will be needed", async () => {
  const phone = new Phone();
  const warmed = [];
  const games = [
    await phone.create(),
    await phone.create({ hints: true }),
    await phone.create({}, ["Zoé"], ["queen"]),
  ];
  for (const id of games) await phone.open(id, { thinkerFor: () => ({ warm: async () => warmed.push(id) }) });
  assert.deepEqual(warmed, games.slice(1));
});

test("a hint marks the game, and a record keeps its secret until the end", async () => {
  const phone = new Phone();
  const tab = await phone.start({ hints: true });
  await tab.do("throw", 0);
  await tab.do("hint", 0);
  assert.ok((await phone.store.summary(tab.id)).hinted);
  assert.equal(JSON.parse(await tab.link.record()).secret, null);
  await tab.do("abandon");
  assert.match(JSON.parse(await tab.link.record()).secret, /^[0-9a-f]{64}$/);
});

test("summaries follow the games, keep what was sent, and share one kit", async () => {
  const phone = new Phone();
  const tab = await phone.start();
  await phone.create();
  await phone.store.markSent(tab.id, 4);
  await phone.store.markSent(tab.id, 2);
  await phone.time.pass(1000);
  await tab.play();
  const [{ id, status, seq, sent_seq, seats, kit }, other] = await phone.store.summaries();
  assert.deepEqual([id, status, seq, sent_seq, kit], [tab.id, "finished", tab.state.seq, 4, other.kit]);
  const brief = ({ player, name, bot, total, rank, left }) => ({
    player,
    name,
    bot,
    total,
    rank,
    left,
  });
  assert.deepEqual(seats.map(brief), tab.state.seats.map(brief));
  assert.equal(seats[0].turns, 12);
});

test("a deleted game leaves nothing behind, and its tabs are told", async () => {
  const phone = new Phone();
  const tab = await phone.start({ clock_s: 5 });
  await phone.time.pass(COUNTDOWN_MS);
  await tab.play(5);
  tab.link.tell({ type: "hold", seat: 0, hold: [] });
  await phone.store.delete(tab.id);
  await settle();
  assert.deepEqual(
    [...phone.disk.keys()].filter((name) => !/\/(kits|deleted)\//.test(name)),
    [],
  );
  assert.deepEqual([tab.heard.at(-1), phone.time.idle], [{ type: "gone" }, true]);
  assert.equal((await tab.do("pause")).code, "game_not_found");
  assert.deepEqual(types(await phone.open(tab.id)), ["gone"]);
});
