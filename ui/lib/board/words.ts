/** The board's figures in words. */

import { _, language, ngettext, number } from "../i18n.ts";
import type { Feat } from "./records.ts";

export const UNKNOWN = "–";

const DAYS = new Intl.DateTimeFormat(language === "fr" ? "fr" : "en-GB", {
  dateStyle: "medium",
  timeZone: "UTC",
});

export function dayInWords(day: string | null): string {
  return day ? DAYS.format(Date.parse(day)) : _("No date");
}

export function figure(value: number | null | undefined, decimals = 0): string {
  return value === null || value === undefined ? UNKNOWN : number(value, decimals);
}

export const gamesInWords = (count: number) => ngettext("{n} game", "{n} games", count);

function duration(milliseconds: number): string {
  const seconds = Math.max(1, Math.round(milliseconds / 1000));
  if (seconds < 60) return `${seconds}\u00a0s`;
  return `${Math.floor(seconds / 60)}\u00a0min\u00a0${String(seconds % 60).padStart(2, "0")}`;
}

export function featTitle({ kind, players }: Feat): string {
  return {
    best: _("Best score"),
    fastest: ngettext("Fastest game, {n} player", "Fastest game, {n} players", players.length),
    yams: _("Most Yams in a game"),
    streak: _("Most wins in a row"),
    margin: _("Widest lead"),
    column: _("Best column"),
    worst: _("Lowest score"),
  }[kind];
}

export function featValue({ kind }: Feat, value: number): string {
  return kind === "fastest" ? duration(value) : number(value);
}

/** A record that has just fallen. */
export function brokenInWords(feat: Feat): string {
  return _("{record}: {value} for {names} (before: {beaten}).", {
    record: feat.result.seed ? _("Best score in a challenge") : featTitle(feat),
    value: featValue(feat, feat.value),
    names: feat.players.join(", "),
    beaten: featValue(feat, feat.beaten ?? 0),
  });
}
