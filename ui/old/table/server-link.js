/** The transport to a game on a server. */

import { postOnce, request } from "../shared/api.js";
import { enterGame, keepsGames, recallGame, rememberGame } from "../shared/memory.js";
import { inheritedToken } from "../shared/rematch.js";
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
  /** Whether this device waits for the host's answer. */
  asking = false;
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
    if (!this.#token) this.#findSeat().then((found) => found || onMessage(NO_SEAT));
    this.#socket.open((message) => {
      if (message.type === "heartbeat" || message.type === "state") askForKit();
      if (message.type === "you") this.asking = message.asking;
      onMessage(message);
    });
    // A handover link opened in the tab that already shows this game changes only the fragment.
    addEventListener("hashchange", () => location.reload());
  }

  /** Whether this device was ever given a seat here, or asked for one. */
  get hasToken() {
    return Boolean(this.#token);
  }

  async #findSeat() {
    const token = this.id ? await inheritedToken(this.id).catch(() => null) : null;
    if (token) this.#use(token);
    return Boolean(token);
  }

  /** @param {string} token */
  #use(token) {
    rememberGame(this.id, { token, closed: false });
    this.#token = token;
    this.#socket.hello();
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

  /** For a spectator. @returns {Promise<{chances: number[]}>} */
  chances() {
    return request(`${this.#path}/chances`);
  }

  record() {
    return request(`${this.#path}/record`, { read: (response) => response.text() });
  }

  /** @param {string} id */
  async follow(id) {
    const path = this.id ? `/api/games/${id}` : `/api/watch/${id}`;
    if (
      await request(path).then(
        () => false,
        (error) => error.code === "game_not_found",
      )
    )
      return null;
    if (!this.id) return `/w/${id}`;
    if (this.#token && !recallGame(id).token) rememberGame(id, { invited: true });
    return enterGame(id, recallGame(id).token ?? this.#token);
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
    this.#use(token);
  }

  /** Ask for a seat in a game under way. @param {string} name */
  async knock(name) {
    this.#use((await postOnce(`${this.#path}/knocks`, { name })).token);
  }

  /** @param {object} changes */
  configure(changes) {
    return request(`${this.#path}/settings`, { body: changes, token: this.#token });
  }

  /** @param {string} bot its level */
  addBot(bot) {
    return postOnce(`${this.#path}/seats`, { bot }, this.#token);
  }

  /** @param {number} seat @param {{keep?: boolean, when_used?: boolean}} how */
  handOver(seat, how) {
    return postOnce(`${this.#path}/seats/${seat}/handover`, how, this.#token);
  }
}
