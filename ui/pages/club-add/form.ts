/** What has been typed of a paper game, and saving it. */

import { signal } from "@preact/signals";
import { dayOf } from "../../engine/dates.js";
import { postOnce, request } from "../../lib/api.ts";
import { type ClubGame, gameId, loadGame } from "../../lib/club/game.ts";
import { _ } from "../../lib/i18n.ts";

export interface Line {
  name: string;
  total: string;
  /** By box, where the game has a whole sheet. */
  boxes?: Record<string, string>;
}

interface Choices {
  names: string[];
  rules: { value: string; title: string; fingerprint: string; usual: boolean }[];
}

export const BLANK: Line = { name: "", total: "" };

export const lines = signal([BLANK, BLANK, BLANK]);
export const rules = signal("");
export const today = dayOf(Date.now());
export const date = signal(today);

export function changeLine(place: number, changes: Partial<Line>) {
  lines.value = lines.value.map((line, at) => (at === place ? { ...line, ...changes } : line));
}

export const isUsed = ({ name, total, boxes }: Line) => Boolean(name.trim() || (total && !boxes));

function linesOf(game: ClubGame) {
  return game.seats.map(({ total }, seat): Line => {
    const written = Object.entries(game.sheets[seat]?.written ?? {});
    const boxes = Object.fromEntries(written.map(([box, points]) => [box, String(points)]));
    return { name: game.typed_names[seat], total: String(total), boxes: written.length ? boxes : undefined };
  });
}

/** A game that is corrected keeps its own rules, even if the club has changed them since. */
function withOwnRules(offered: Choices["rules"], game: ClubGame) {
  const { fingerprint } = game.kit.layout;
  const others = offered.filter((one) => one.fingerprint !== fingerprint || one.title !== game.rules);
  const isOutdated = others.some(({ title }) => title === game.rules);
  const title = isOutdated ? _("{rules} (earlier version)", { rules: game.rules }) : game.rules;
  return [{ value: "", title, fingerprint, usual: true }, ...others.map((one) => ({ ...one, usual: false }))];
}

export async function loadForm() {
  const [choices, edited] = await Promise.all([
    request<Choices>("/api/club/game-form"),
    gameId ? loadGame() : null,
  ]);
  const offered = edited ? withOwnRules(choices.rules, edited) : choices.rules;
  rules.value = offered.find(({ usual }) => usual)?.value ?? "";
  if (edited) {
    lines.value = linesOf(edited);
    date.value = edited.date ?? "";
  }
  return { names: choices.names, offered, edited };
}

function pointsOf({ total, boxes }: Line) {
  if (!boxes) return Number(total);
  return Object.fromEntries(Object.entries(boxes).map(([box, points]) => [box, Number(points)]));
}

export async function save(fields: FormData) {
  const game = {
    players: lines.value.filter(isUsed).map((line) => ({ name: line.name, total: pointsOf(line) })),
    rules: rules.value,
    date: date.value || null,
    again: fields.has("again"),
  };
  const { id } = await postOnce<{ id: string }>(gameId ? `/club/games/${gameId}/edit` : "/club/games", game);
  // A corrected game has a new address, so its form is no place to come back to.
  location[gameId ? "replace" : "assign"](`/club/games/${id}`);
}
