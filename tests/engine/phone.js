/** A phone for the tests of the link and of backups: a store that can fill up, fake time, and tabs. */

import { createGame } from "../../ui/engine/games.js";
import { LocalLink } from "../../ui/engine/link.js";
import { Store } from "../../ui/engine/store.js";
import { Memory } from "../../ui/engine/store/memory.js";
import { Chance, FakeTime, carelessThinker, given, legalMove, settle } from "./support.js";

/** Twelve boxes in one free column. */
export const KIT = given();

/** Refuses its next write once `room` of them have been made, as a full sessionStorage refuses to grow. */
class Disk extends Map {
  room = Infinity;

  set(name, text) {
    if (text.length > (this.get(name)?.length ?? 0) && this.room-- <= 0)
      throw new DOMException("", "QuotaExceededError");
    return super.set(name, text);
  }
}

export class Phone {
  disk = new Disk();
  store = new Store(new Memory(this.disk));
  time = new FakeTime();
  chance = new Chance(1);

  create(settings = {}, players = ["Zoé", "Inès"], levels = []) {
    const bots = levels.map((level) => ({ level, name: "Robot" }));
    return createGame(this.store, KIT, { players, bots, settings }, this.time.clock().wallMs());
  }

  async open(id, options = {}) {
    const tab = new Tab(this, id, options);
    await tab.link.open((message) => tab.heard.push(message));
    await settle();
    return tab;
  }

  async start(...wanted) {
    return this.open(await this.create(...wanted));
  }

  async events(id, type) {
    return (await this.store.load(id)).entries.filter((entry) => entry.type === type);
  }
}

class Tab {
  heard = [];

  constructor(phone, id, options) {
    const thinkerFor = (kit) => carelessThinker(kit, phone.chance);
    Object.assign(this, { phone, id, clock: phone.time.clock() });
    this.link = new LocalLink(id, { store: phone.store, clock: this.clock, thinkerFor, ...options });
  }

  get state() {
    return this.all("state").at(-1).state;
  }

  get errors() {
    return this.all("error").map(({ error }) => error.code);
  }

  all(type) {
    return this.heard.filter((message) => message.type === type);
  }

  do(verb, seat, more) {
    return this.link.command({ do: verb, seat, step: this.state.seats[seat]?.step, ...more });
  }

  async play(moves = Infinity) {
    for (; moves && this.state.active.length; moves--)
      await this.link.command(legalMove(this.state, this.state.active[0], this.phone.chance));
  }
}
