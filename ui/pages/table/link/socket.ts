/** The live socket. It notices a dead link, reconnects, and sends unanswered commands again. */

import { randomId } from "../../../lib/api.ts";
import { language } from "../../../lib/i18n.ts";
import { Refusal } from "../../../lib/refusals.ts";
import { Rebuilder } from "./changes.ts";
import type { Message } from "./link.ts";

/** The server says something every second. */
const SILENCE_MS = 2400;
const ANSWER_MS = 2000;
const LONGEST_OPENING_MS = 10_000;
const RETRY_MS = [100, 300, 600, 1000];
const SLOW_RETRY_MS = 5000;
const PRESENCE_MS = 5000;
const GAME_IS_GONE = 4404;
const OVER_LIMIT = 4429;

interface Unanswered {
  message: object;
  sentAt: number;
  settle: (refusal: Refusal | null) => void;
}

/** The answer to a command has its id. */
type Heard = Message & { id?: string; error?: { code: string; message: string } };

export class LiveSocket {
  #socket: WebSocket | null = null;
  #unanswered = new Map<string, Unanswered>();
  #failures = 0;
  #silences = 0;
  #timer = 0;
  #heardAt = 0;
  #spokeAt = 0;
  #up: boolean | undefined;
  #onMessage: (message: Message) => void = () => {};
  #address: string;
  #token: () => string | null;

  constructor(path: string, token: () => string | null) {
    this.#address = `${location.protocol.replace("http", "ws")}//${location.host}${path}?changes=1&lang=${language}`;
    this.#token = token;
  }

  open(onMessage: (message: Message) => void) {
    this.#onMessage = onMessage;
    // Timers sleep with the phone, so on waking only the wall clock tells how long the silence has been.
    const wake = () => {
      if (!document.hidden && Date.now() - this.#heardAt > SILENCE_MS) this.#retry(0);
    };
    document.addEventListener("visibilitychange", wake);
    document.addEventListener("visibilitychange", () => this.#showPresence());
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && this.#retry(0));
    this.#connect();
  }

  hello() {
    const token = this.#token();
    if (token) this.tell({ type: "hello", token });
    this.#showPresence();
  }

  /** A frozen phone's socket stays open, so only its words show that it is there. */
  #showPresence() {
    this.#spokeAt = performance.now();
    if (this.#token()) this.tell({ type: "presence", looking: !document.hidden });
  }

  /** Send a message that may be lost. */
  tell(message: object) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Send a command until it is answered. */
  command(command: object) {
    const message = { type: "command", id: randomId(), ...command };
    return new Promise<Refusal | null>((settle) => {
      this.#unanswered.set(message.id, { message, sentAt: Date.now(), settle });
      this.tell(message);
    });
  }

  #resend(id: string) {
    const waiting = this.#unanswered.get(id);
    if (!waiting) return;
    waiting.sentAt = Date.now();
    this.tell(waiting.message);
  }

  #connect() {
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#heardAt = Date.now();
    // On a slow network each attempt gets longer than the last, or none would ever succeed.
    this.#expectWithin(Math.min(SILENCE_MS * (1 + this.#silences), LONGEST_OPENING_MS));
    socket.onopen = () => {
      this.hello();
      for (const id of this.#unanswered.keys()) this.#resend(id);
    };
    const rebuilder = new Rebuilder();
    socket.onmessage = ({ data }) => {
      const message = rebuilder.whole(JSON.parse(data));
      if (message) this.#hear(message);
      else this.#retry(0); // A new socket starts with the whole state.
    };
    socket.onclose = ({ code }) => {
      if (code === GAME_IS_GONE) return location.reload();
      this.#retry(
        code === OVER_LIMIT ? SLOW_RETRY_MS : RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)],
      );
    };
  }

  #hear(message: Heard) {
    this.#heardAt = Date.now();
    this.#expectWithin(SILENCE_MS);
    if (message.type === "state") {
      this.#failures = this.#silences = 0;
      this.#setUp(true);
    }
    if (performance.now() - this.#spokeAt > PRESENCE_MS) this.#showPresence();
    const { id = "" } = message;
    const waiting = this.#unanswered.get(id);
    if (!waiting) {
      this.#onMessage(message);
      return this.#checkHeard(message.type === "heartbeat" ? ANSWER_MS : 2 * ANSWER_MS);
    }
    if (message.error?.code === "database_unavailable") {
      // Its outcome is unknown, and only the same id can ask again safely.
      waiting.sentAt = Date.now();
      setTimeout(() => this.#resend(id), 1000);
      return this.#onMessage(message);
    }
    this.#unanswered.delete(id);
    waiting.settle(message.error ? new Refusal(message.error.code, message.error.message) : null);
  }

  /**
   * A link can die one way only: the server is heard, but does not hear. A lively table leaves no room for
   * heartbeats, so other messages count too, but later: they may be just ahead of the answer.
   */
  #checkHeard(patienceMs: number) {
    if ([...this.#unanswered.values()].some(({ sentAt }) => this.#heardAt - sentAt > patienceMs))
      this.#retry(0);
  }

  #setUp(up: boolean) {
    if (up !== this.#up) this.#onMessage({ type: "link", up });
    this.#up = up;
  }

  #expectWithin(delayMs: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#silences++;
      this.#retry(0);
    }, delayMs);
  }

  #retry(delayMs: number) {
    if (this.#socket) {
      // A dead socket may take minutes to say that it has closed.
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#setUp(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), delayMs);
  }
}
