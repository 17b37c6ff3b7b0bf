/** What a game's last screen announces. */

import { _ } from "../i18n.ts";
import { clubResults } from "./club-results.ts";
import { brokenRecords } from "./records.ts";
import type { Result } from "./result.ts";
import { brokenInWords } from "./words.ts";

export type Announcement = [title: string, sentence: string];

/** `title` is for the records that are everyone's. */
export function announcements(results: readonly Result[], id: string, title: string): Announcement[] {
  const { everyones, personal } = brokenRecords(results, id);
  return [
    ...everyones.map((feat): Announcement => [title, brokenInWords(feat)]),
    ...personal.map((feat): Announcement => [_("Personal best!"), brokenInWords(feat)]),
  ];
}

/** Null if her club has no such game. A phone's game has another id there, and is known by its start. */
export async function clubAnnouncements(game: { id: string } | { at: number }, isChallenge = false) {
  const { results } = await clubResults(isChallenge ? { challenges: "true" } : { reviewing: "false" });
  const found = results.find((result) => ("id" in game ? result.id === game.id : result.at === game.at));
  return found ? announcements(results, found.id, _("Club record!")) : null;
}
