/** The end of a challenge: her place among the queen and her friends, their sheets, and a message to send. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dayOfChallenge } from "../../../lib/challenge/days.ts";
import { separateTry } from "../../../lib/challenge/friends.ts";
import { tryAt } from "../../../lib/challenge/start.ts";
import { streakWords, titleOf } from "../../../lib/challenge/words.ts";
import { copyMessage, Message, offerToShare } from "../../../lib/evening/sending.tsx";
import { refreshHistory } from "../../../lib/history/state.ts";
import { _, listInWords } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { askWhosePhone, OwnerForm } from "../../../lib/names/owner.tsx";
import { ownName } from "../../../lib/names/state.ts";
import { theStore } from "../../../lib/phone-games.ts";
import { pageAddress } from "../../../lib/places.ts";
import { alone } from "../../../lib/presence.ts";
import { showRefusal } from "../../../lib/toast.tsx";
import { RankLine, Winner } from "../results/parts.tsx";
import { table } from "../table.ts";
import {
  challenge,
  days,
  her,
  isQueenPlaying,
  isUnnamed,
  keepCarriedTry,
  letQueenPlay,
  message,
  otherTries,
  queen,
  rivals,
  writeLink,
} from "./challenge-state.ts";
import { Duel } from "./duel.tsx";
import { Feats } from "./feats.tsx";
import { useTablesHistory } from "./history.ts";
import "./challenge.css";

/** "Me" would tell her friends nothing. */
async function sign(name: string | null) {
  if (name && (await table.send("rename", table.state.seats[0], { name }))) await writeLink();
}

function Ranking() {
  const entrants = [her.value, ...rivals.value].sort((one, other) => other.sheet.total - one.sheet.total);
  const rankOf = (total: number) =>
    1 + entrants.filter(({ retry, sheet }) => !retry && sheet.total > total).length;
  return (
    <ol id="ranking" class="plain">
      {entrants.map(({ name, retry, sheet: { total } }) => (
        <RankLine
          rank={retry ? null : rankOf(total)}
          name={name}
          remark={retry ? _("not a first try") : ""}
          total={total}
        />
      ))}
    </ol>
  );
}

function SameMoves() {
  async function separate(origin: string) {
    await separateTry(await theStore(), origin);
    await refreshHistory();
  }
  return otherTries.value.map(({ origin, received, seats }) => {
    const earlier = received?.challenge?.earlier_names ?? [];
    if (!earlier.length) return null;
    const names = listInWords([...earlier, seats[0].name]);
    return (
      <div key={origin} class="same-moves notice stack">
        {_("{names} sent the very same moves, so they count as one try.", { names })}
        <button type="button" class="button" onClick={() => separate(origin).catch(showRefusal)}>
          {_("They are different people")}
        </button>
      </div>
    );
  });
}

function MoreChallenges() {
  const day = dayOfChallenge(challenge());
  const again = async () => location.assign(await tryAt(challenge(), her.value.name));
  return (
    <div id="more-challenges" class="links">
      <button id="retry" type="button" class="button" onClick={() => again().catch(showRefusal)}>
        <Icon name="undo" />
        {_("Same dice again, for fun")}
      </button>
      <a class="button" href={pageAddress("challenge")}>
        {_("Other challenges")}
      </a>
      {day && !alone.value && (
        <a id="day-board" class="button" href={`/club/challenges?day=${day}`}>
          <Icon name="crown" />
          {_("The club's ranking of the day")}
        </a>
      )}
    </div>
  );
}

function Finished() {
  const isCurrent = useTablesHistory();
  const [copies, setCopies] = useState(0);
  const shown = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    keepCarriedTry().catch(showRefusal);
    letQueenPlay().catch(showRefusal);
  }, []);
  useEffect(
    () => void (isUnnamed() && ownName() ? sign(ownName()) : writeLink()).catch(showRefusal),
    [her.value.name, ownName()],
  );
  useLayoutEffect(() => void (copies && copyMessage(shown.current)), [copies]);

  async function share() {
    if ("share" in navigator && isUnnamed()) await sign(await askWhosePhone());
    const { words, link } = message.peek() ?? {};
    if (!(await offerToShare(`${words}\n${link}`))) setCopies(copies + 1);
  }

  return (
    <>
      <section class="card">
        <Winner title={titleOf(challenge())} />
        <Ranking />
        <SameMoves />
        <div id="sending" class="stack">
          {isQueenPlaying.value && (
            <p id="queen-playing" class="muted">
              {_("The queen is playing the same dice…")}
            </p>
          )}
          {days.value > 0 && <p id="days">{streakWords(days.value)}</p>}
          {isUnnamed() && (
            <>
              <b>{_("Whose phone is this? Your friends will see who sent it.")}</b>
              <OwnerForm />
            </>
          )}
          <button
            id="share"
            type="button"
            class="button primary large"
            disabled={!isCurrent || !message.value}
            onClick={share}
          >
            {_("Challenge my friends")}
          </button>
        </div>
        <Feats />
        <MoreChallenges />
      </section>
      <Duel kit={table.kit} her={her.value} rivals={rivals.value} />
      {message.value && (
        <section id="message-card" class="card">
          <h3>{_("What your friends will get")}</h3>
          <Message {...message.value} element={shown} />
          {queen.value && (
            <small id="squares-key">
              {_("A square for each box: green if you did better than the queen, red if worse.")}
            </small>
          )}
        </section>
      )}
    </>
  );
}

export function ChallengeEnding() {
  if (table.status === "finished") return <Finished />;
  return (
    <section class="card">
      <Winner title={_("Game abandoned")} />
      <MoreChallenges />
    </section>
  );
}
