/** The link to a game on a server. */

import { postOnce, request } from "../../../lib/api.ts";
import type { KitData } from "../../../lib/kit.ts";
import { inheritedToken } from "../../../lib/rematch.tsx";
import { enterGame, keepsGames, recallGame, rememberGame } from "../../../lib/server-games.ts";
import type { Link, Message } from "./link.ts";
import { LiveSocket } from "./socket.ts";

const NO_SEAT: Message = { type: "you", players: [], may: { table: [], seats: {} } };

/** The links are null while no phone could open them. */
export interface Invitation {
  link: string | null;
  qr: string | null;
  watch_link: string | null;
  watch_qr: string | null;
  code: string | null;
}

const seatQuestions = () => import("../../../lib/club/seats.ts");

export class ServerLink implements Link {
  server = this;
  id: string;
  #path: string;
  #token: string | null;
  #socket: LiveSocket;

  /** `id` is a game's, or with `watching` its watch id. */
  constructor(id: string, watching: boolean) {
    this.id = watching ? "" : id;
    this.#path = watching ? `/api/watch/${id}` : `/api/games/${id}`;
    this.#token = watching ? null : (recallGame(id).token ?? null);
    this.#socket = new LiveSocket(`${this.#path}/live`, () => this.#token);
  }

  open(onMessage: (message: Message) => void) {
    let asked = false;
    const askForKit = async () => {
      if (asked) return;
      asked = true;
      const kit = await request<KitData>(`${this.#path}/kit`).catch(() => null);
      if (kit) onMessage({ type: "kit", kit });
      else asked = false;
    };
    askForKit();
    this.#findSeat().then(() => this.#token || onMessage(NO_SEAT));
    this.#socket.open((message) => {
      if (message.type === "heartbeat" || message.type === "state") askForKit();
      onMessage(message);
    });
    // A handover link opened in the tab that already shows this game changes only the fragment.
    addEventListener("hashchange", () => location.reload());
  }

  /** Null unless this device was given a seat here, or asked for one. */
  get token() {
    return this.#token;
  }

  /** Its own token, one from the game before, or one that came in a handover link. */
  async #findSeat() {
    if (!this.id) return;
    const linked = new URLSearchParams(location.hash.slice(1)).get("token");
    const own = this.#token ?? (await inheritedToken(this.id).catch(() => null));
    if (own && !this.#token) this.#use(own);
    if (!linked) return;
    if (!own) this.#use(linked);
    else if (own !== linked) this.#use(await (await seatQuestions()).tokenAfterLink(this.id, own, linked));
    if (keepsGames()) history.replaceState(null, "", location.pathname);
  }

  /** Under a name that is taken, she may be back on another phone. */
  async #sit(route: string, name: string, own: string | null) {
    const asking = postOnce<{ token: string }>(`${this.#path}/${route}`, { name }, own);
    const ownSeat = async (refusal: unknown) => {
      if (own) throw refusal;
      return (await seatQuestions()).askForOwnSeat(this.id, name, refusal);
    };
    this.#use(await asking.then(({ token }) => token, ownSeat));
  }

  #use(token: string) {
    rememberGame(this.id, { token, closed: false });
    this.#token = token;
    this.#socket.hello();
  }

  command(command: object) {
    return this.#socket.command(command);
  }

  tell(message: object) {
    this.#socket.tell(message);
  }

  /** For a spectator. */
  chances() {
    return request<{ chances: number[] }>(`${this.#path}/chances`);
  }

  record() {
    return request<string>(`${this.#path}/record`, { read: (response) => response.text() });
  }

  async follow(id: string) {
    const deleted = await request(this.id ? `/api/games/${id}` : `/api/watch/${id}`).then(
      () => false,
      (error) => error.code === "game_not_found",
    );
    if (deleted) return null;
    if (!this.id) return `/w/${id}`;
    if (this.#token && !recallGame(id).token) rememberGame(id, { invited: true });
    return enterGame(id, recallGame(id).token ?? this.#token);
  }

  async pages() {
    return { review: `/g/${this.id}/review`, history: "/club", pdf: `/g/${this.id}/sheet.pdf` };
  }

  invitation() {
    return request<Invitation>(`${this.#path}/invitation`);
  }

  /** `seated` tells whether this device holds a seat already. */
  join(name: string, seated: boolean) {
    return this.#sit("seats", name, seated ? this.#token : null);
  }

  /** Ask for a seat in a game under way. */
  knock(name: string) {
    return this.#sit("knocks", name, null);
  }

  configure(changes: object) {
    return request(`${this.#path}/settings`, { body: changes, token: this.#token });
  }

  addBot(level: string) {
    return postOnce(`${this.#path}/seats`, { bot: level }, this.#token);
  }

  handOver(seat: number, how: { keep?: boolean; when_used?: boolean }) {
    const path = `${this.#path}/seats/${seat}/handover`;
    return postOnce<{ link: string | null; qr: string | null; token: string }>(path, how, this.#token);
  }
}
