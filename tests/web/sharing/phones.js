/** A phone with a real store, which plays, corrects, shares and opens links as the pages do. */

import { keyOf, newId, summaryOf, wholeGame } from "../../../ui/engine/live/stored.js";
import { RuleSet } from "../../../ui/engine/rules/ruleset.js";
import { Store } from "../../../ui/engine/store.js";
import { Game } from "../../../ui/engine/table/game.js";
import { readRecord } from "../../../ui/engine/table/record.js";
import { readSettings } from "../../../ui/engine/table/settings.js";
import { canBeShared, eveningOf } from "../../../ui/lib/evening/evenings.ts";
import { eveningFragment, readEvening } from "../../../ui/lib/evening/link.ts";
import { gamesOf } from "../../../ui/lib/history/games.ts";
import { allReceived, deleteGame, receive } from "../../../ui/lib/history/received.ts";

export class Phone {
  store = new Store();
  merges = [];
  /** Its whole games, by origin. */
  records = new Map();

  constructor(owner, kits) {
    this.owner = owner;
    this.rules = new Map(kits.map((kit) => [kit.layout.fingerprint, new RuleSet(kit)]));
  }

  async games() {
    return gamesOf({ summaries: await this.store.summaries(), received: await allReceived(this.store) }, this);
  }

  /** Gives its origin. */
  async keep(kit, game, id = newId()) {
    const whole = wholeGame(id, kit, keyOf(kit), game);
    await this.store.add(whole);
    this.records.set(whole.summary.origin, { id, kit, game });
    return whole.summary.origin;
  }

  keepRecord(kit, record) {
    return this.keep(kit, readRecord(record, new RuleSet(kit)));
  }

  async command(origin, command, at) {
    const kept = this.records.get(origin);
    const { seq, seats } = kept.game.table;
    kept.game = kept.game.play({ ...command, step: seats[command.seat]?.step }, at);
    const summary = summaryOf(kept.id, keyOf(kept.kit), kept.game.table);
    await this.store.append(seq, summary, kept.game.entries.slice(seq));
  }

  async delete(origin) {
    await deleteGame(this.store, { id: this.records.get(origin)?.id, origin });
    this.records.delete(origin);
  }

  /** The link of the evening of this game, or of the latest, with the origins that it holds. */
  async share(origin) {
    const all = await this.games();
    const evening = eveningOf(all, origin ?? all.find(canBeShared).origin);
    const games = evening.map((game) => ({ ...game, title: "Le Yam des reines" }));
    const link = `https://example.org/jeux/yam/evening.html#${eveningFragment({ from: this.owner, games }, this.rules)}`;
    return { link, origins: games.map((game) => game.origin) };
  }

  open(link) {
    return receive(this.store, readEvening(link, this.rules).games);
  }
}

/** A whole game with real dice, of random points. */
export function playAtRandom(kit, names, at, chance) {
  let game = Game.open(new RuleSet(kit), readSettings({ dice: "real" }), at);
  for (const name of names) game = game.join({ name }, at);
  game = game.start(at);
  while (game.table.status === "playing") {
    const seat = game.table.turn;
    const { position, step } = game.table.seats[seat];
    const box = chance.pick(position.sheet.nextBoxes);
    const write = { do: "write", seat, step, box: box.name, points: chance.pick(box.row.points) };
    game = game.play(write, game.table.atMs + 5000);
  }
  return game;
}
