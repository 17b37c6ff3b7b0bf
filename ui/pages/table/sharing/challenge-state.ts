/** What the end of a challenge knows: her try, the other tries at the same dice, and the queen's. */

import { computed, signal } from "@preact/signals";
import { dayOf } from "../../../engine/dates.js";
import { RuleSet } from "../../../engine/rules/ruleset.js";
import { Sheet } from "../../../engine/rules/sheet.js";
import { fragmentOf, replayLink } from "../../../engine/table/links.js";
import { readRecord } from "../../../engine/table/record.js";
import { dayOfChallenge, streak } from "../../../lib/challenge/days.ts";
import { keepFriendsTry } from "../../../lib/challenge/friends.ts";
import { note } from "../../../lib/challenge/notes.ts";
import { queensSheet } from "../../../lib/challenge/queen.ts";
import { triesAt } from "../../../lib/challenge/tries.ts";
import { titleOf } from "../../../lib/challenge/words.ts";
import { pointsLost } from "../../../lib/coach/lessons.ts";
import { linkTo } from "../../../lib/evening/sending.tsx";
import { type Game, UNNAMED } from "../../../lib/history/games.ts";
import { sheetOf } from "../../../lib/history/sheets.ts";
import { refreshHistory, stored } from "../../../lib/history/state.ts";
import { botName } from "../../../lib/i18n.ts";
import { theStore } from "../../../lib/phone-games.ts";
import { table } from "../table.ts";
import { challengeWords } from "./challenge-message.ts";
import type { Entrant } from "./duel.tsx";
import { games, thisGame } from "./history.ts";

export const challenge = () => ({ seed: table.state.seed ?? "", rules: table.kit.layout.name });
const rules = computed(() => new RuleSet(table.kit.data));

export const queen = signal<Entrant | undefined>(undefined);
export const isQueenPlaying = signal(true);
const lost = signal<number | null>(null);
const fragment = signal("");

export const her = computed((): Entrant => {
  const [{ name, sheet, extra_yams }] = table.state.seats;
  return {
    name,
    sheet: Sheet.of(rules.value, { ...sheet, extra_yams }),
    retry: Boolean(thisGame()?.challenge?.retry),
  };
});

export const isUnnamed = () => UNNAMED.includes(her.value.name);

/** Her friends' tries, and her own other ones. */
export const otherTries = computed(() =>
  triesAt(games(), challenge()).filter(({ own, seats }) => own?.id !== table.link.id && seats[0].sheet),
);

function entrant({ seats: [seat], challenge }: Game): Entrant[] {
  const sheet = sheetOf(seat, rules.value);
  return sheet ? [{ name: seat.name, sheet, retry: Boolean(challenge?.retry) }] : [];
}

export const rivals = computed(() => [
  ...otherTries.value.flatMap(entrant),
  ...(queen.value ? [queen.value] : []),
]);

export const days = computed(() =>
  dayOfChallenge(challenge()) && !her.value.retry
    ? streak(stored.value?.summaries ?? [], dayOf(Date.now()))
    : 0,
);

/** Undefined until her link is ready. */
export const message = computed(() => {
  if (!fragment.value) return undefined;
  const result = {
    title: titleOf(challenge()),
    her: her.value,
    queen: queen.value,
    lost: lost.value,
    days: days.value,
  };
  return { words: challengeWords(table.kit, result), link: linkTo("challenge", fragment.value) };
});

export async function writeLink() {
  fragment.value = fragmentOf(readRecord(JSON.parse(await table.link.record()), rules.peek()));
}

/** Where nothing can be stored, her friend's link has come along in the address. */
export async function keepCarriedTry() {
  const carried = new URLSearchParams(location.hash.slice(1)).get("friend");
  if (!carried) return;
  await keepFriendsTry(await theStore(), replayLink(carried, [table.kit.data]));
  await refreshHistory();
}

export async function letQueenPlay() {
  try {
    const sheet = await queensSheet(table.kit.data, challenge().seed);
    queen.value = { name: botName("queen"), sheet, retry: false };
    note(challenge(), { queen: sheet.total });
  } finally {
    isQueenPlaying.value = false;
  }
  lost.value = await pointsLost({ id: table.link.id, local: true, seat: 0 });
}
