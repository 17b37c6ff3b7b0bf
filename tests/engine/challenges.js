/** What Python's tests ask of the engine about challenges. */

import { asRefusal } from "../../ui/engine/rules/errors.js";
import { takeChallenge } from "../../ui/engine/games.js";
import { Store } from "../../ui/engine/store.js";
import { fragmentOf, replayLink } from "../../ui/engine/table/links.js";
import { readRecord } from "../../ui/engine/table/record.js";
import { RuleSet } from "../../ui/engine/rules/ruleset.js";
import { dayOf } from "../../ui/engine/dates.js";
import { daily, dayOfChallenge, streak } from "../../ui/lib/challenge/days.ts";
import { given } from "./support.js";

const QUESTIONS = {
  /** Each record's link, once its dice are checked. */
  links: (games) => games.map(([kit, record]) => fragmentOf(readRecord(record, new RuleSet(kit)))),

  /** Each text's events, or the code of its refusal. */
  replays: (kits, texts) =>
    texts.map((text) => {
      try {
        return replayLink(text, kits).entries;
      } catch (error) {
        return asRefusal(error).code;
      }
    }),

  days: (challenges, day) => [challenges.map(dayOfChallenge), [false, true].map((short) => daily(day, short))],

  streaks: (cases) => cases.map(([games, day]) => streak(games, day)),

  /** The date at one moment, in each time zone. */
  dates: (at, zones) =>
    zones.map((zone) => {
      process.env.TZ = zone;
      return dayOf(Date.parse(at));
    }),

  /** Two tabs take a challenge at once; it is given up, and taken again. */
  async tries(kit) {
    const store = new Store();
    const take = (seed, more) => takeChallenge(store, kit, { seed, name: "Zoé", ...more });
    const ids = await Promise.all([take("a"), take("a")]);
    const summary = await store.summary(ids[0]);
    await store.append(summary.seq, { ...summary, status: "abandoned" }, []);
    ids.push(await take("a"), await take("b"), await take("c", { retry: true }));
    return Promise.all(ids.map(async (id) => [ids.indexOf(id), (await store.summary(id)).retry]));
  },
};

const [question, ...values] = given();
console.log(JSON.stringify(await QUESTIONS[question](...values)));
