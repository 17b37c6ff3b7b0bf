/** The day on which a game was played, for those who played it. `yam.store.dates` is the twin. */

/** A clock that is ahead by more than this was wrong. */
const CLOCK_TOLERANCE_MS = 24 * 3600_000;

/** @type {Map<string, Intl.DateTimeFormat>} */
const calendars = new Map();

/** As `Europe/Paris`. */
export const localZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {number} atMs @param {number} nowMs */
export const isAhead = (atMs, nowMs) => atMs > nowMs + CLOCK_TOLERANCE_MS;

/**
 * As `2024-12-25`. With no zone, or one that this browser does not know, in the device's own.
 * @param {number} atMs @param {string | null} [zone]
 */
export function dayOf(atMs, zone) {
  const date = new Date(atMs);
  const calendar = zone && calendarOf(zone);
  if (!calendar) return new Date(atMs - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const parts = Object.fromEntries(calendar.formatToParts(date).map(({ type, value }) => [type, value]));
  return `${parts.year}-${parts.month}-${parts.day}`;
}

/** @param {string} timeZone */
function calendarOf(timeZone) {
  try {
    if (!calendars.has(timeZone))
      calendars.set(
        timeZone,
        new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" }),
      );
  } catch {
    return undefined;
  }
  return calendars.get(timeZone);
}
