/**
 * The table's store: what this device knows of the game, and what it is looking at. Every getter reads a signal,
 * so a component follows whatever it uses.
 */

import { batch, computed, signal } from "@preact/signals";
import { _ } from "../../lib/i18n.ts";
import { Kit } from "../../lib/kit.ts";
import { recallGame, rememberGame } from "../../lib/server-games.ts";
import { showRefusal, toast } from "../../lib/toast.tsx";
import { Happenings } from "./happenings.ts";
import type { Link, Message } from "./link/link.ts";
import { expectedActive, type Fields, type Move } from "./pending.ts";
import { canMoveLastEntry, isOver, type Seat, type State, type You } from "./state.ts";

/** What a hint points at: values for `data-advice`, by box, and the positions of the dice to hold. */
export interface Marks {
  player: string;
  boxes: Record<string, string>;
  announcements?: Record<string, string>;
  dice?: number[];
}

/** A move made this soon after the one before, and before its answer, is a slip that needs no remark. */
const PATIENCE_MS = 400;
/** A quicker answer needs no sign of waiting, and drawing one would only delay it. */
const QUICK_ANSWER_MS = { server: 80, phone: 250 };

class TableStore extends Happenings {
  link!: Link;
  /** When the state came, on `performance.now()`. */
  receivedAt = 0;
  /** Asked whether a move may go ahead. */
  tutor: ((action: string, seat: Seat, more: Fields) => Promise<boolean>) | null = null;
  readonly tutorAsking = signal(false);
  readonly marks = signal<Marks | null>(null);
  /** Why there is no game to show. */
  readonly gone = signal("");

  #state = signal<State>();
  #kit = signal<Kit>();
  #you = signal<You>();
  #online = signal(true);
  #holds = signal<Record<string, { step: number; hold: number[] }>>({});
  /** The moves that have no answer yet, oldest first, and those of them that are shown. */
  #unanswered: Move[] = [];
  #pending = signal<Move[]>([]);
  #moving = signal<{ player: string; origin: string } | null>(null);
  /** The player whose tab was tapped. */
  #chosen = signal<string | null>(null);
  /** The last of this device's players to have had the turn. */
  #lastUp = signal<string | null>(null);
  #playersUp: string[] = [];

  /** Nothing else may be read until the game is known. */
  readonly ready = computed(() => Boolean(this.#state.value && this.#kit.value && this.#you.value));
  #status = computed(() => this.state.status);
  #realDice = computed(() => this.state.settings.dice === "real");
  #mine = computed(() => this.state.seats.filter((seat) => this.owns(seat)));
  #active = computed(() =>
    expectedActive(this.pending, this.state, this.kit.layout.boxes.length).map((at) => this.state.seats[at]),
  );
  #onTurn = computed(() => {
    const up = this.mine.filter((seat) => this.isActive(seat));
    const among = (player: string | null) => up.find((seat) => seat.player === player);
    return among(this.#chosen.value) ?? among(this.#lastUp.value) ?? up.at(0);
  });
  #viewed = computed(() => {
    const { seats, active } = this.state;
    const unfinished = this.mine.filter((seat) => !seat.finished && !seat.left);
    const present = unfinished.filter((seat) => !seat.away);
    const own =
      present.find((seat) => seat.player === this.#lastUp.value) ?? present.at(0) ?? unfinished.at(0);
    return (
      this.seatOf(this.moving?.player ?? this.#chosen.value) ?? this.onTurn ?? own ?? seats[active[0] ?? 0]
    );
  });

  open(link: Link) {
    this.link = link;
    // A game on this phone stores its holds itself.
    if (link.server) this.#holds.value = recallGame(link.id).holds ?? {};
    link.open((message) => this.#change(() => this.#hear(message)));
  }

  get state() {
    return this.#state.value as State;
  }

  get kit() {
    return this.#kit.value as Kit;
  }

  get you() {
    return this.#you.value as You;
  }

  get online() {
    return this.#online.value;
  }

  get pending() {
    return this.#pending.value;
  }

  /** The entry for which a new box is being chosen. */
  get moving() {
    return this.#moving.value;
  }

  get status() {
    return this.#status.value;
  }

  get over() {
    return isOver(this);
  }

  get realDice() {
    return this.#realDice.value;
  }

  /** This device's seats. */
  get mine() {
    return this.#mine.value;
  }

  /** The seat that this device should be playing now. */
  get onTurn() {
    return this.#onTurn.value;
  }

  /** The seat whose sheet a small screen shows. */
  get viewed() {
    return this.#viewed.value;
  }

  /** The seat whose dice and clock are shown. */
  get thrower() {
    return this.onTurn ?? (this.isActive(this.viewed) ? this.viewed : (this.#active.value[0] ?? this.viewed));
  }

  owns(seat: Seat) {
    return Boolean(this.#you.value?.players.includes(seat.player));
  }

  /** Whether this device may do this now, for a seat or for the table. */
  may(verb: string, seat?: Seat) {
    return Boolean((seat ? this.you.may.seats[seat.player] : this.you.may.table)?.includes(verb));
  }

  /** Whether a seat has the turn, once the pending moves are in. */
  isActive(seat: Seat) {
    return this.#active.value.includes(seat);
  }

  /** Whether a seat is shown as having the turn. In a race all have it, so only one is. */
  isUp(seat: Seat) {
    return this.isActive(seat) && seat === this.thrower;
  }

  numberOf({ player }: Pick<Seat, "player">) {
    return this.state.seats.findIndex((seat) => seat.player === player);
  }

  seatOf(player: string | null | undefined) {
    return this.state.seats.find((seat) => seat.player === player);
  }

  /** The positions of the dice that are held. */
  held(seat: Seat) {
    const latest = seat.throws ? this.#holds.value[seat.player] : undefined;
    return latest?.step === seat.step ? latest.hold : seat.hold;
  }

  /** Whether a move of this seat is on its way. */
  awaits(seat: Seat) {
    const isHers = ({ player, step }: Move) => player === seat.player && step === seat.step;
    return this.pending.some(isHers) || this.#unanswered.some(isHers);
  }

  /** Look at a sheet, or with null go back to following the game. */
  view(seat: Pick<Seat, "player"> | null) {
    this.#change(() => {
      this.#chosen.value = seat?.player ?? null;
      this.#moving.value = null;
    });
  }

  /** Start choosing where an entry should go. */
  startMove({ player }: Seat, origin: string) {
    this.#moving.value = { player, origin };
  }

  /** Hold dice at once; the others are told, and nobody waits for them. */
  hold(seat: Seat, hold: number[]) {
    this.#noteHold(seat, seat.step, [...hold].sort());
    this.#shareHold(seat);
    this.tell("hold", seat);
    if (this.link.server) rememberGame(this.link.id, { holds: this.#holds.value });
  }

  /** Send a command, show its refusal if there is one, and tell whether it was done. */
  async send(action: string, seat: Seat | null = null, more: object = {}) {
    const about = seat && { seat: this.numberOf(seat), player: seat.player, step: seat.step };
    const refusal = await this.link.command({ do: action, ...about, ...more });
    if (refusal) showRefusal(refusal);
    return !refusal;
  }

  /** Send a command that changes a seat's dice or sheet. Until its answer, what it does is `shown` as pending. */
  async play(action: string, seat: Seat, more: Fields = {}, shown: Partial<Move> = {}) {
    if (this.tutor && seat.throws && !(await this.tutor(action, seat, more))) return;
    const [{ player }, at] = [seat, performance.now()];
    // Entries for real dice need no answer to go on, so each quotes the step that the one before will leave.
    const queued = this.realDice && more.box ? more : undefined;
    if (!queued && this.awaits(seat)) {
      if (at - this.#unanswered[0].at > PATIENCE_MS)
        toast(_("One moment: your last move is still on its way."), "error");
      return;
    }
    const before = queued && this.#unanswered.filter((other) => other.player === player).at(-1);
    const step = Math.max(seat.step, (before?.step ?? -1) + 1);
    const move = { action, player, step, at, ...more, ...shown, queued };
    this.#setUnanswered([...this.#unanswered, move]);
    const answer = this.send(action, seat, { ...more, step });
    const show = () => this.#change(() => (this.#pending.value = this.#unanswered));
    const slow = setTimeout(show, this.link.server ? QUICK_ANSWER_MS.server : QUICK_ANSWER_MS.phone);
    this.#change(() => {
      if (this.owns(seat)) this.#lastUp.value = player;
      if (queued || (more.box && this.link.server)) show();
      this.view(null);
    });
    const done = await answer;
    clearTimeout(slow);
    this.#setUnanswered(this.#unanswered.filter((other) => other !== move));
    if (this.pending.includes(move)) show();
    if (!done) this.tell("refused", move);
  }

  /** Entries for real dice pile up while the link is down, and a reload must not lose them. */
  #setUnanswered(moves: Move[]) {
    this.#unanswered = moves;
    if (this.realDice && this.link.server)
      rememberGame(this.link.id, { queued: moves.filter((move) => move.queued) });
  }

  /** Send those that an earlier page left, less what the server got all the same. */
  #sendLeftEntries() {
    const left = (recallGame(this.link.id).queued ?? []) as Move[];
    for (const { action, player, step, queued, box, points, emptied } of left) {
      const seat = this.mine.find((own) => own.player === player && own.step <= step);
      if (seat) this.play(action, seat, queued, { box, points, emptied });
    }
  }

  #noteHold({ player }: Seat, step: number, hold: number[]) {
    this.#holds.value = { ...this.#holds.value, [player]: { step, hold } };
  }

  #shareHold(seat: Seat) {
    this.link.tell({ type: "hold", seat: this.numberOf(seat), step: seat.step, hold: this.held(seat) });
  }

  /** Make a change, and in the same render let the view follow the turn. */
  #change(change: () => unknown) {
    batch(() => {
      const wasReady = this.ready.value;
      change();
      if (!this.ready.value) return;
      const up = this.mine.filter((seat) => this.isActive(seat));
      const fresh = up.find((seat) => !this.#playersUp.includes(seat.player));
      this.#playersUp = up.map((seat) => seat.player);
      if (fresh && !this.moving) this.#chosen.value = null;
      const mover = this.seatOf(this.moving?.player);
      if (!mover || !(this.realDice ? this.may("play", mover) : canMoveLastEntry(mover)))
        this.#moving.value = null;
      if (this.onTurn) this.#lastUp.value = this.onTurn.player;
      if (fresh) this.tell("turn", fresh);
      if (!wasReady && this.link.server) this.#sendLeftEntries();
    });
  }

  #hear(message: Message) {
    const state = this.#state.value;
    switch (message.type) {
      case "state": {
        const seen = state?.seq ?? message.state.seq;
        if (message.state.seq < seen) return;
        this.receivedAt = performance.now();
        this.#change(() => (this.#state.value = message.state));
        for (const event of this.ready.value ? message.state.recent : [])
          if (event.seq > seen) this.tell("event", event);
        return;
      }
      case "kit":
        this.#kit.value = new Kit(message.kit);
        return;
      case "you":
        this.#you.value = message;
        // A server that has restarted has forgotten the holds.
        for (const seat of state && this.link.server ? this.mine : [])
          if (this.#holds.value[seat.player]?.step === seat.step) this.#shareHold(seat);
        return;
      case "hold": {
        const seat = this.state.seats[message.seat];
        // After a lost link, this device's own holds are newer than the server's.
        const mayBeHers = this.link.server && (!this.#you.value || this.owns(seat));
        if (mayBeHers && this.#holds.value[seat.player]?.step === message.step) return;
        return this.#noteHold(seat, message.step, message.hold);
      }
      case "charm":
        return this.tell("charm", message);
      case "link":
        this.#online.value = message.up;
        return;
      case "gone":
        this.gone.value = message.reason;
        return;
      case "error":
        // A token that holds nothing is told so by `you`, and its device simply watches.
        if (message.error.code !== "bad_token") toast(message.error.message, "error");
    }
  }
}

export const table = new TableStore();
