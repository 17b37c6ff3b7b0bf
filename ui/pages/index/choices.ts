/** What the next game will be: as last time, unless the address or the form says otherwise. */

import { computed, signal } from "@preact/signals";
import { Kit } from "../../lib/kit.ts";
import { MAX_SEATS } from "../../lib/limits.ts";
import { recall, remember } from "../../lib/memory.ts";
import { ownName, presentName } from "../../lib/names/state.ts";
import { clubKits, kitNamed, lastRules, type Offer, shippedKits } from "../../lib/offer.tsx";

export const BOT_LEVELS = ["novice", "regular", "expert", "queen"];

export interface Choices {
  names: string[];
  bots: string[];
  rules: string;
  dice: "app" | "real";
  /** Seconds, with 0 for no clock, or `other` for those in `seconds`. */
  clock: string;
  seconds: string;
  on_timeout: "pass" | "strike";
  order: "turns" | "race";
  auto_throw: boolean;
  hints: boolean;
  /** It takes hints, so it is never on without them. */
  tutor: boolean;
}

/** They are stored as a form's fields. */
function lastChoices(): Choices {
  const fields = new URLSearchParams(recall<string[][]>("options", []));
  const names = [...new Set(recall<string[]>("names", []).map(presentName))];
  return {
    names: names.length ? names : [ownName()],
    bots: fields.getAll("bots"),
    rules: lastRules() || "reines",
    dice: fields.get("dice") === "real" ? "real" : "app",
    clock: fields.get("clock") ?? "0",
    seconds: fields.get("seconds") ?? "30",
    on_timeout: fields.get("on_timeout") === "strike" ? "strike" : "pass",
    order: fields.get("order") === "race" ? "race" : "turns",
    auto_throw: fields.has("auto_throw"),
    hints: fields.has("hints"),
    tutor: fields.has("hints") && recall("tutor", false),
  };
}

export const choices = signal(lastChoices());
export const typedNames = computed(() => choices.value.names.map((name) => name.trim()).filter(Boolean));

export function choose(changes: Partial<Choices>) {
  choices.value = { ...choices.peek(), ...changes };
}

/** The rules, the adviser and printing follow these too. */
export function rememberChoices() {
  const { names, bots, tutor, ...others } = choices.peek();
  const fields = Object.entries(others).filter(([, value]) => value !== false);
  remember("options", [
    ...fields.map(([name, value]) => [name, String(value)]),
    ...bots.map((level) => ["bots", level]),
  ]);
  remember("tutor", tutor);
}

/** Such as `#names=Zoé,Inès&rules=classique&dice=real&bots=queen`. Other pages link here with `?rules=`. */
export function fillFromAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const listed = (key: string) =>
    (asked.get(key) ?? "")
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  const rules = asked.get("rules") ?? new URLSearchParams(location.search).get("rules");
  const dice = asked.get("dice");
  // Whoever it names plays without last time's bots.
  if (asked.has("names"))
    choose({ names: listed("names").length ? listed("names").slice(0, MAX_SEATS) : [""], bots: [] });
  if (asked.has("bots"))
    choose({ bots: [...new Set(listed("bots"))].filter((level) => BOT_LEVELS.includes(level)) });
  if (rules) choose({ rules });
  if (dice === "app" || dice === "real") choose({ dice });
  else if (listed("bots").length) choose({ dice: "app" });
}

export const clockSeconds = computed(() => {
  const { clock, seconds } = choices.value;
  return Number(clock === "other" ? seconds : clock) || null;
});

/** In a timed race, the players who wait for the screen would lose their boxes. */
export const mayRace = computed(
  () => !clockSeconds.value || choices.value.dice === "real" || typedNames.value.length < 2,
);

export const settings = computed(() => {
  const { dice, order, on_timeout, auto_throw, hints } = choices.value;
  return {
    dice,
    order: mayRace.value ? order : "turns",
    clock_s: clockSeconds.value,
    on_timeout,
    auto_throw: dice === "app" && auto_throw,
    hints: dice === "app" && hints,
  };
});

/** The app's own rule sets come first, so that a silent server hides none. */
export const offer = signal<Offer>({ builtIn: [], house: [] });
export const hasWholeOffer = signal(false);
export const chosenKit = computed(() => kitNamed(offer.value, choices.value.rules));

const fromClub = clubKits();
export const shippedLoaded = shippedKits().then(({ built_in, house }) => {
  offer.value = { builtIn: built_in.map((kit) => new Kit(kit)), house: house.map((kit) => new Kit(kit)) };
});
export const offerLoaded = shippedLoaded.then(async () => {
  const clubs = (await fromClub).map((kit) => new Kit(kit));
  offer.value = { ...offer.peek(), house: [...offer.peek().house, ...clubs] };
  hasWholeOffer.value = true;
});
