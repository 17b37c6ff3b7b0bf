/** Who may ask for what. The one device holds every seat but the bots', so it is always the host. */

import { seatAt } from "./state.js";

/** @import { Table } from "./state.js" */

/** @typedef {(table: Table, seat: number | undefined) => boolean} Right refused as `not_your_seat` */

/** @type {Right} */
export const OWNER = (table, seat) => !seatAt(table, seat).bot;

/** @type {Right} */
export const HOST = () => true;

/** @type {Right} */
export const ANY_PLAYER = () => true;

/** @type {Right} */
export const OWNER_OR_HOST = (table, seat) => OWNER(table, seat) || HOST(table, seat);
