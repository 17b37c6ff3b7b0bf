/** Play seeded games through LocalLink, well and badly, and print each as a line of steps for judge.py. */

import { createHash } from "node:crypto";

import { createGame } from "../../ui/engine/games.js";
import { LocalLink } from "../../ui/engine/link.js";
import { asRefusal } from "../../ui/engine/rules/errors.js";
import { MAX_SEATS } from "../../ui/engine/table/state.js";
import { Store } from "../../ui/engine/store.js";
import { Chance, FakeTime, carelessThinker, given, legalMove, seedCrypto } from "./support.js";

const { kits, games, verbs, inFull } = given();

const NAMES = ["Zoé", " Hélène\t", "Inès 🎲", 'Ma"ud\\', "Œdipe", "Straße", "E\u0301lise", "李 \u202e雷", "Léa", "Max", "Ada", "Bo"];
const RISKY_NAMES = [
  "ZOE",
  "zoe\u0301 ",
  "oedipe",
  "STRASSE",
  "",
  "\u200b \u0301",
  "x".repeat(41),
  "🎲".repeat(40),
  "Neuf",
];
const JUNK = [
  null,
  true,
  -1,
  9,
  2.5,
  "",
  "7",
  "\ud83c",
  "x".repeat(101),
  [],
  [5],
  [0, 0],
  ["1"],
  [0, 1, 2, 3, 4, 0],
  {},
];
const KEYS = [
  "do",
  "seat",
  "step",
  "player",
  "hold",
  "box",
  "points",
  "salt",
  "order",
  "lobby",
  "origin",
  "name",
  "pace_ms",
  "extra_yam",
];

const digest = (text) => (inFull ? text : createHash("md5").update(text).digest("hex"));

function wantedGame(chance, mostSeats, isLively) {
  const dice = chance.pick(["app", "app", "real"]);
  const usual = chance.oneIn(80) ? MAX_SEATS - 4 + chance.below(6) : chance.pick([1, 1, 1, 2]);
  const seats = isLively ? 3 : Math.min(mostSeats, usual);
  const botCount = (dice === "app" && chance.oneIn(3)) || chance.oneIn(50) ? chance.below(seats) : 0;
  const players = [...NAMES, "Neuf"].slice(0, seats - botCount);
  if (chance.oneIn(30) && mostSeats > MAX_SEATS) players.push(chance.pick(RISKY_NAMES));
  const level = () => chance.pick(["novice", "regular", "expert", "queen"]);
  const settings = {
    dice,
    order: chance.pick(["turns", "turns", "race"]),
    clock_s: chance.oneIn(40) ? 130 : chance.pick([null, null, 2, 5]),
    on_timeout: chance.pick(["pass", "strike"]),
    auto_throw: chance.oneIn(3),
    hints: chance.oneIn(2),
  };
  if (chance.oneIn(60) && mostSeats > MAX_SEATS)
    settings[chance.pick([...Object.keys(settings), "other"])] = chance.pick([1, 601, "fast"]);
  return {
    players,
    bots: Array.from({ length: botCount }, (_, at) => ({ level: level(), name: `Bot ${at}` })),
    settings,
  };
}

/** Any verb for any seat, with fields that are likely to fit; now and then, with one that cannot. */
function wildCommand(state, { boxes, rows }, chance) {
  // A player who has left, dice past Sec and an entry to move are rare, so they get more than their share.
  const gone = [...state.seats.keys()].filter((number) => state.seats[number].left);
  const favoured = gone.length ? gone : state.active;
  const number =
    chance.oneIn(2) && favoured.length ? chance.pick(favoured) : chance.below(state.seats.length);
  const seat = state.seats[number];
  const tooLate = seat.closed.find(({ code }) => code !== "out_of_order");
  if (tooLate && chance.oneIn(2))
    return {
      do: chance.pick(["write", "write", "announce"]),
      seat: number,
      step: seat.step,
      box: boxes[tooLate.boxes[0]].name,
    };
  const [empty] = Object.entries(seat.choices ?? {});
  if (empty && seat.last_box && chance.oneIn(4))
    return {
      do: "relocate",
      seat: number,
      step: seat.step,
      origin: seat.last_box,
      box: empty[0],
      points: empty[1][0],
    };
  const likely = [seat.last_box, ...Object.keys(seat.movable)];
  const name = (chance.oneIn(2) && chance.pick(likely)) || chance.pick(boxes).name;
  const isRare = (verb) =>
    [
      "abandon",
      "start",
      "reorder",
      "draw",
      "remove",
      "resume",
      "back",
      "admit",
      "decline",
      "add_player",
    ].includes(verb);
  const command = {
    do: chance.pick([
      ...verbs.filter((verb) => !isRare(verb) || chance.oneIn(3)),
      "throw",
      "throw",
      "write",
      "move",
    ]),
    seat: number,
    step: seat.step,
    box: chance.oneIn(10) ? "libre.none" : name,
    points: chance.oneIn(4) ? 31 : chance.pick(rows[boxes.find((box) => box.name === name).row].points),
    hold: chance.pick([[], [], [1], [4, 2], [3, 3], [0, 1, 2, 3, 4]]),
    salt: chance.pick([undefined, undefined, undefined, undefined, "pepper_1-", "pepper_1-", "sel fin"]),
    origin: chance.pick([...Object.keys(seat.sheet), name]),
    name: chance.pick(chance.oneIn(3) ? RISKY_NAMES : NAMES),
    guest: "someone",
    extra_yam: chance.oneIn(4) ? !chance.oneIn(4) : undefined,
    pace_ms: chance.pick([0, 250, 1500, 10_001]),
    player: chance.oneIn(20) ? state.seats[0].player : undefined,
  };
  if (chance.oneIn(6)) command[chance.pick(KEYS)] = chance.oneIn(4) ? undefined : chance.pick(JUNK);
  return command;
}

/** A store that lets the table be told what it writes. */
class WatchedStore extends Store {
  append(expectedSeq, summary, entries, rematch) {
    this.latest = entries[0];
    return super.append(expectedSeq, summary, entries, rematch);
  }
}

class RandomTable {
  steps = [];
  time = new FakeTime();
  clock = this.time.clock();
  store = new WatchedStore();
  /** The step that explains the next state. Without one, a timer or a bot does. */
  cause = null;

  constructor(kit, chance) {
    Object.assign(this, { kit, chance });
  }

  note(step) {
    this.steps.push(Object.assign(step, { now: this.time.now }));
    return step;
  }

  hear(message) {
    if (message.type === "you") this.you = message;
    if (message.type === "error" || message.type === "gone") throw new Error(JSON.stringify(message));
    if (message.type !== "state" || !this.clock.awake()) return;
    this.state = message.state;
    if (this.cause) return;
    const { type, seat, hold, box } = this.store.latest;
    const isAlarm = type === "go" || type === "skip";
    this.show(this.note(isAlarm ? { kind: "alarm" } : { kind: "bot", body: { do: type, seat, hold, box } }));
  }

  show(step) {
    Object.assign(step, { shown: digest(JSON.stringify([this.you, this.state])), next: this.state.next });
  }

  /** Note a step, and what is shown after it or why it was refused. */
  async take(step, action) {
    this.cause = this.note(step);
    const refusal = await action();
    if (refusal) step.refusal = refusal;
    else this.show(step);
    this.cause = null;
  }

  async open(id) {
    this.link?.close();
    const thinkerFor = (kit) => carelessThinker(kit, this.chance);
    this.link = new LocalLink(id, { store: this.store, clock: this.clock, thinkerFor });
    await this.link.open((message) => this.hear(message));
  }

  /** Open a game that is new to the judge, who needs what chance gave it. */
  async enter(step, id) {
    const { secret, summary } = await this.store.load(id);
    await this.take({ ...step, id, secret, players: summary.seats.map((seat) => seat.player) }, () =>
      this.open(id),
    );
  }

  command(body) {
    return this.take({ kind: "command", body }, () => this.link.command(body));
  }

  async disturb() {
    const { chance, state, link, time } = this;
    const draw = chance.below(20);
    if (draw < 14) return this.command(wildCommand(state, this.kit.layout, chance));
    if (draw < 17)
      return time.pass(chance.pick([400, 1700, 3000, 6100, state.settings.clock_s ? 9000 : 200_000]));
    if (draw < 19) return this.command({ do: "hint", seat: chance.below(state.seats.length) });
    return this.lookAway();
  }

  /** Hide the page for a while, then show it or load it again. */
  async lookAway() {
    const { chance, state, link, time, clock } = this;
    this.note({ kind: "sleep" });
    clock.setAwake(false);
    await time.pass(chance.pick([10, 500_000]));
    if (chance.oneIn(2)) return this.take({ kind: "wake" }, async () => clock.setAwake(true));
    link.close();
    clock.setAwake(true);
    return this.take({ kind: "wake" }, () => this.open(state.id));
  }

  /** Dawdle, or take up something that the page offers, since wild commands are seldom legal. */
  async meddle() {
    const { chance, state, you } = this;
    // An entry can seldom be moved, so most chances are taken.
    const mover = state.seats.findIndex((seat) => !seat.bot && Object.keys(seat.movable).length);
    if (mover >= 0 && !chance.oneIn(3)) {
      const { step, movable } = state.seats[mover];
      return this.command({ do: "move", seat: mover, step, box: chance.pick(Object.keys(movable)) });
    }
    if (state.allowance_ms && chance.oneIn(4)) return this.time.pass(state.allowance_ms + 1000);
    const number =
      chance.oneIn(2) && state.active.length ? state.active[0] : chance.below(state.seats.length);
    const { player, step, last_box, movable } = state.seats[number];
    const offered = you.may.seats[player].filter(
      (verb) => verbs.includes(verb) && (verb !== "leave" || chance.oneIn(3)),
    );
    const box = chance.pick(Object.keys(movable)) ?? last_box;
    const verb = chance.pick([...offered, ...offered, "move"]);
    await this.command({ do: verb, seat: number, step, box, points: 0 });
    if (verb !== "break" || chance.oneIn(2)) return;
    await this.command({ do: "back", seat: number });
    if (chance.oneIn(2)) await this.lookAway();
  }

  /** Where further Yams matter, chase them with the app's dice, and claim them with real ones. */
  furtherYam(number) {
    const [{ chance }, { joker, extra_yam, boxes, rows }] = [this, this.kit.layout];
    const { step, dice, legal, choices, can_hold } = this.state.seats[number];
    if (!(joker || extra_yam) || chance.oneIn(8)) return null;
    const about = { seat: number, step };
    const yam = boxes.find(({ row }) => rows[row].yam).name;
    if (choices?.[yam]) return { do: "write", ...about, box: yam, points: choices[yam].at(-1) };
    if (choices) return { ...legalMove(this.state, number, chance), extra_yam: chance.oneIn(2) };
    const alike = (face) => [...dice.keys()].filter((at) => dice[at] === face);
    const [hold] = dice.map(alike).sort((a, b) => b.length - a.length);
    if (can_hold && hold.length < 5) return { do: "throw", ...about, hold };
    return yam in legal ? { do: "write", ...about, box: yam } : null;
  }

  /** Do what brings the end nearer. */
  async advance() {
    const { chance, state } = this;
    const people = state.active.filter((number) => !state.seats[number].bot);
    const away = state.seats.findIndex((seat) => seat.away);
    if (state.paused) return this.command({ do: "resume" });
    if (away >= 0 && (!state.active.length || chance.oneIn(3)))
      return this.command({ do: "back", seat: away });
    if (!people.length) return this.time.pass(state.countdown_ms ?? 700);
    const number = chance.pick(people);
    await this.command(this.furtherYam(number) ?? legalMove(state, number, chance));
    return this.time.pass(chance.below(300));
  }

  async playOut(isCalm, isLively) {
    do {
      while (this.state.status === "playing") {
        // A full-size game must get to its last boxes, so only time disturbs it.
        if (isCalm && this.chance.oneIn(20)) await this.time.pass(3100);
        if (isLively && this.chance.oneIn(3)) await this.meddle();
        else await (isCalm || this.chance.below(5) > 1 ? this.advance() : this.disturb());
      }
      while (this.chance.oneIn(4)) await this.disturb();
    } while (this.state.status === "playing");
    this.note({ kind: "record", shown: digest(await this.link.record()) });
  }
}

async function playEvening({ seed, kit, most_seats, calm, lively }) {
  seedCrypto(seed);
  const table = new RandomTable(kits[kit], new Chance(seed));
  const wanted = wantedGame(table.chance, most_seats, lively);
  const id = await createGame(table.store, table.kit, wanted, table.clock.wallMs()).catch(asRefusal);
  if (typeof id !== "string") return [table.note({ kind: "create", wanted, refusal: id })];
  await table.enter({ kind: "create", wanted }, id);
  await table.playOut(calm, lively);
  while (!calm && table.chance.oneIn(lively ? 2 : 4)) {
    await table.command({ do: "rematch" });
    if (table.chance.oneIn(2)) await table.command({ do: "undo", seat: 0, step: table.state.seats[0].step });
    if (table.chance.oneIn(8)) {
      await table.store.delete(table.state.next);
      await table.time.pass(5);
      await table.take({ kind: "command", body: { do: "rematch" }, deleted: true }, () =>
        table.link.command({ do: "rematch" }),
      );
    }
    await table.enter({ kind: "rematch" }, table.state.next);
    await table.playOut(calm, lively);
  }
  table.link.close();
  return table.steps;
}

for (const game of games) console.log(JSON.stringify(await playEvening(game)));
