/** The challenges' page: a friend's invitation if the address holds one, and else her own challenges. */

import { replayLink } from "../../engine/table/links.js";
import { randomId } from "../../lib/api.ts";
import { keepFriendsTry } from "../../lib/challenge/friends.ts";
import { notesOn } from "../../lib/challenge/notes.ts";
import { ChallengeStandings } from "../../lib/challenge/standings.tsx";
import { tryAt } from "../../lib/challenge/start.ts";
import { TodaysChallenges } from "../../lib/challenge/today.tsx";
import { mainTry } from "../../lib/challenge/tries.ts";
import { points, titleOf } from "../../lib/challenge/words.ts";
import { PasteLink } from "../../lib/evening/paste.tsx";
import { Frame } from "../../lib/frame.tsx";
import type { Game } from "../../lib/history/games.ts";
import { addressOf } from "../../lib/history/line.tsx";
import { readHistory, useHistory } from "../../lib/history/state.ts";
import { _, botName, language, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { shippedKits } from "../../lib/offer.tsx";
import { show } from "../../lib/page.tsx";
import { gameAddress, theStore } from "../../lib/phone-games.ts";
import { alone } from "../../lib/presence.ts";
import { Loaded, Loading, Problem, Task, Waiting } from "../../lib/task.tsx";
import { Invitation, type Invited } from "./invitation.tsx";
import "./challenge.css";

const MOST_LISTED = 30;
const SEED_DIGITS = 10;

const kits = new Loading(async () => (await shippedKits()).built_in);
const starting = new Task();

/** Null if the address holds no link. Whoever has played these dice goes straight to her result. */
async function loadInvitation(): Promise<Invited | null | undefined> {
  if (!location.hash) return null;
  const { built_in } = await shippedKits();
  const theirs = replayLink(location.hash, built_in);
  const challenge = { seed: theirs.table.seed ?? "", rules: theirs.table.rules.name };
  await keepFriendsTry(await theStore(), theirs);
  const hers = mainTry(await readHistory(), challenge);
  if (hers?.own && hers.status === "finished") {
    location.replace(await gameAddress("table", hers.own.id));
    return undefined;
  }
  const kit = built_in.find(({ layout }) => layout.name === challenge.rules);
  return { challenge, theirs, hers, rulesTitle: kit?.words[language].title ?? "" };
}

const invitation = new Loading(loadInvitation);

async function startAfresh(fields: FormData) {
  location.assign(
    await tryAt({ seed: randomId().slice(0, SEED_DIGITS), rules: String(fields.get("rules")) }),
  );
}

function FreshChallenge() {
  return (
    <form id="fresh" class="card" onSubmit={starting.submitting(startAfresh)}>
      <label class="field" for="fresh-rules">
        {_("Challenge your friends with other dice")}
      </label>
      <Loaded from={kits}>
        {(builtIn) => (
          <div class="with-button">
            <select id="fresh-rules" name="rules">
              {builtIn.map(({ layout, words }) => (
                <option value={layout.name}>{words[language].title}</option>
              ))}
            </select>
            <button type="submit" class="button">
              {_("Play")}
            </button>
          </div>
        )}
      </Loaded>
      <Problem of={starting} />
      <small>{_("You play first, then you send them the link.")}</small>
    </form>
  );
}

function PastTry({ game }: { game: Game }) {
  const { challenge, status, seats } = game;
  if (!challenge) return null;
  const [{ total, turns = 0 }] = seats;
  const { queen } = notesOn(challenge);
  const details = [
    status === "finished" && points(total),
    status === "playing" && _("Turn {n}", { n: turns + 1 }),
    status === "abandoned" && _("Abandoned"),
    challenge.retry && _("not a first try"),
    status === "finished" && queen !== undefined && `${botName("queen")} ${number(queen)}`,
  ];
  return (
    <li>
      <a href={addressOf(game)}>
        <span class="name">{titleOf(challenge)}</span>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </a>
    </li>
  );
}

function OwnChallenges() {
  const games = useHistory() ?? [];
  const past = games.filter(({ challenge, own }) => challenge && own).slice(0, MOST_LISTED);
  return (
    <div id="own" class="stack">
      <p>{_("Everyone gets the same dice, the queen too. Only your first try counts.")}</p>
      <TodaysChallenges />
      {!alone.value && (
        <a class="button" href="/club/challenges">
          <Icon name="crown" />
          {_("The club's ranking of the day")}
        </a>
      )}
      <FreshChallenge />
      <PasteLink />
      <ChallengeStandings games={games} />
      {past.length > 0 && (
        <section id="past" class="card">
          <h2>{_("Your latest challenges")}</h2>
          <ul class="plain game-list">
            {past.map((game) => (
              <PastTry key={game.origin} game={game} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

function Challenges() {
  const invited = invitation.value.value;
  if (invitation.refusal.value || invited === null) return <OwnChallenges />;
  return invited ? <Invitation {...invited} /> : <Waiting />;
}

addEventListener("hashchange", () => {
  invitation.value.value = undefined;
  invitation.reload();
});
addEventListener("pageshow", ({ persisted }) => persisted && invitation.reload());

show(
  <Frame title={_("Challenges")} width="narrow">
    <h1>{_("Challenges")}</h1>
    <Problem id="refusal" of={invitation} />
    <Challenges />
  </Frame>,
);
