/** What the table's page is handed: its link to one game, wherever that game runs. */

/** @import { Refusal } from "../shared/refusals.js" */
/** @import { Advice } from "../shared/options.js" */
/** @import { ServerLink } from "./server-link.js" */

/**
 * @typedef {object} Transport
 * @property {string} id empty for a spectator
 * @property {(onMessage: (message: any) => void) => void} open it then gives the socket's messages, and
 *   `{type: "kit", kit}`, `{type: "link", up}` and `{type: "gone", reason}`
 * @property {(command: object) => Promise<Refusal | null>} command
 * @property {(message: object) => void} tell a hold or a charm, which may be lost
 * @property {(seat: number) => Promise<Advice>} hint
 * @property {() => Promise<string>} record as JSON
 * @property {(id: string) => Promise<string | null>} follow the address of the rematch, with this device in its
 *   seats; null if that game was deleted
 * @property {() => Promise<{review: string, history: string, pdf?: string}>} pages where to go from the results
 * @property {ServerLink | null} server for what involves other devices
 */

export {};
