/** The stretch of time that a board covers, by this device's clock. */

import type { Result } from "./result.ts";

export const PERIODS = ["tonight", "month", "year", "all", "dates"] as const;

export interface Period {
  period: (typeof PERIODS)[number];
  /** For `dates`: both days are included, and an empty one sets no limit. */
  from: string;
  to: string;
}

/** An evening that runs past midnight is still one evening. */
const MORNING_HOUR = 6;

export function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Empty unless it is a date. */
export function asDay(text: string | null): string {
  return text && /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? text : "";
}

export function startOfTonight(now: Date): Date {
  const daysBack = Number(now.getHours() < MORNING_HOUR);
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack, MORNING_HOUR);
}

export function isWithin({ period, from, to }: Period, now = new Date()): (result: Result) => boolean {
  const today = dayOf(now);
  const between = (first: string, last: string) => (result: Result) =>
    result.day !== null && first <= result.day && result.day <= last;
  switch (period) {
    case "tonight": {
      const start = startOfTonight(now);
      const isDatedTonight = between(dayOf(start), today);
      return (result) => (result.paper ? isDatedTonight(result) : result.at >= start.getTime());
    }
    case "month":
      return between(`${today.slice(0, 7)}-01`, `${today.slice(0, 7)}-31`);
    case "year":
      return between(`${today.slice(0, 4)}-01-01`, `${today.slice(0, 4)}-12-31`);
    case "dates":
      return from && to && to < from ? between(to, from) : between(from, to || "9999-12-31");
    case "all":
      return () => true;
  }
}
