/** What the forms may ask for. The engine and the server refuse anything else. */

export { MAX_CLOCK_S, MIN_CLOCK_S } from "../engine/table/settings.js";
export { MAX_NAME, MAX_SEATS } from "../engine/table/state.js";
