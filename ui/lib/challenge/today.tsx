/** The two buttons of the day's challenges. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { dayOf } from "../../engine/dates.js";
import type { Game } from "../history/games.ts";
import { readHistory, stored, useHistory } from "../history/state.ts";
import { _, number } from "../i18n.ts";
import { useKnownNames } from "../names/known.ts";
import { ownName } from "../names/state.ts";
import { gameAddress } from "../phone-games.ts";
import { showRefusal } from "../toast.tsx";
import { type Challenge, daily, streak } from "./days.ts";
import { notesOn } from "./notes.ts";
import { mainTry } from "./tries.ts";
import { points } from "./words.ts";

/** A timer set for midnight would be late on a phone that has slept. */
const LOOK_EVERY_MS = 10_000;
const today = signal(dayOf(Date.now()));

function useToday() {
  useEffect(() => {
    const look = () => {
      today.value = dayOf(Date.now());
    };
    const timer = setInterval(look, LOOK_EVERY_MS);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, []);
  return today.value;
}

/** Empty if she has yet to try it. */
function progress(games: Game[], challenge: Challenge) {
  const hers = mainTry(games, challenge);
  const { tried, queen } = notesOn(challenge);
  if (!hers?.own) return tried ? _("not a first try") : "";
  const [{ total, turns }] = hers.own.seats;
  if (hers.status === "abandoned") return _("Abandoned");
  const soFar = hers.status === "playing" ? _("Turn {n}", { n: turns + 1 }) : points(total);
  if (hers.challenge?.retry) return `${soFar} · ${_("not a first try")}`;
  if (hers.status === "playing" || queen === undefined) return soFar;
  return `✓\u00a0${number(total)} · ♛\u00a0${number(queen)}`;
}

/** To her result if she has one, and else to her try. With no name to offer her, she is asked at the end. */
async function goTo(challenge: Challenge, likely: string[]) {
  const hers = mainTry(await readHistory(), challenge)?.own;
  if (hers) return location.assign(await gameAddress("table", hers.id));
  if (!ownName() && likely.length && !(await (await import("../names/owner.tsx")).askWhosePhone(likely)))
    return;
  location.assign(await (await import("./start.ts")).tryAt(challenge));
}

/** `names` are those typed on the page, among which she may be. */
export function TodaysChallenges({
  names = [],
  children,
}: {
  names?: string[];
  children?: ComponentChildren;
}) {
  const day = useToday();
  const games = useHistory() ?? [];
  const likely = [...names, ...useKnownNames()].map((name) => name.trim()).filter(Boolean);
  const days = streak(stored.value?.summaries ?? [], day);
  const go = (short: boolean) => goTo(daily(dayOf(Date.now()), short), likely).catch(showRefusal);
  return (
    <nav id="today" aria-label={_("Challenges")}>
      <button id="daily" class="button" type="button" onClick={() => go(false)}>
        <span>
          {_("Daily challenge")}{" "}
          <span id="streak" hidden={!days}>
            🔥<b>{days}</b> <span class="visually-hidden">{_("days in a row")}</span>
          </span>
        </span>
        <small>{progress(games, daily(day, false)) || _("Same dice for all")}</small>
      </button>
      <button id="daily-short" class="button" type="button" onClick={() => go(true)}>
        <span>{_("Quick challenge")}</span>{" "}
        <small>{progress(games, daily(day, true)) || _("Only 12 turns")}</small>
      </button>
      {children}
    </nav>
  );
}
