/** The transport to a game on a server. */

import { postOnce, request } from "../shared/api.js";
import { enterGame, keepsGames, recallGame, rememberGame } from "../shared/memory.js";
import { LiveSocket } from "./socket.js";

const NO_SEAT = { type: "you", players: [], may: { table: [], seats: {} } };

/** This device's token. One that came in a handover link is stored, and wiped from the address. @param {string} id */
function takeToken(id) {
  const handed = new URLSearchParams(location.hash.slice(1)).get("token");
  if (handed) rememberGame(id, { token: handed });
  if (handed && keepsGames()) history.replaceState(null, "", location.pathname);
  return recallGame(id).token ?? null;
}

export class ServerLink {
  server = this;
  #path;
  #token;
  #socket;

  /** @param {string} id a game's, or with `watching` its watch id @param {boolean} watching */
  constructor(id, watching) {
    this.id = watching ? "" : id;
    this.#path = watching ? `/api/watch/${id}` : `/api/games/${id}`;
    this.#token = watching ? null : takeToken(id);
    this.#socket = new LiveSocket(`${this.#path}/live`, () => this.#token);
  }

  /** @param {(message: any) => void} onMessage */
  open(onMessage) {
    let asked = false;
    const askForKit = () => {
      if (asked) return;
      asked = true;
      request(`${this.#path}/kit`).then(
        (kit) => onMessage({ type: "kit", kit }),
        () => (asked = false),
      );
    };
    askForKit();
    if (!this.#token) onMessage(NO_SEAT);
    this.#socket.open((message) => {
      if (message.type === "heartbeat") askForKit();
      onMessage(message);
    });
    // A handover link opened in the tab that already shows this game changes only the fragment.
    addEventListener("hashchange", () => location.reload());
  }

  /** @param {object} command */
  command(command) {
    return this.#socket.command(command);
  }

  /** @param {object} message */
  tell(message) {
    this.#socket.tell(message);
  }

  /** @param {number} seat */
  hint(seat) {
    return request(`${this.#path}/seats/${seat}/hint`, { method: "POST", token: this.#token });
  }

  record() {
    return request(`${this.#path}/record`, { read: String });
  }

  /** @param {string} id */
  async follow(id) {
    return this.id ? enterGame(id, recallGame(id).token ?? this.#token) : `/w/${id}`;
  }

  async pages() {
    return { review: `/g/${this.id}/review`, history: "/club", pdf: `/g/${this.id}/sheet.pdf` };
  }

  invitation() {
    return request(`${this.#path}/invitation`);
  }

  /** @param {string} name @param {boolean} seated whether this device holds a seat already */
  async join(name, seated) {
    const { token } = await postOnce(`${this.#path}/seats`, { name }, seated ? this.#token : null);
    rememberGame(this.id, { token, closed: false });
    this.#token = token;
    this.#socket.hello();
  }

  /** @param {string} bot its level */
  addBot(bot) {
    return postOnce(`${this.#path}/seats`, { bot }, this.#token);
  }

  /** @param {number} seat @param {boolean} keep */
  handOver(seat, keep) {
    return postOnce(`${this.#path}/seats/${seat}/handover`, { keep }, this.#token);
  }
}
