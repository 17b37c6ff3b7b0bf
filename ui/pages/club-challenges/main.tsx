/** Who did best at each day's challenges. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { followClubResults, WithResults } from "../../lib/board/club-page.tsx";
import { type ClubResult, clubPlayerLink } from "../../lib/board/club-results.ts";
import { asDay, dayOf } from "../../lib/board/period.ts";
import { dayInWords } from "../../lib/board/words.ts";
import { ClubFrame } from "../../lib/club/frame.tsx";
import { _, number } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { pageAddress } from "../../lib/places.ts";
import { dayBoards, type Line, neighbours } from "./day.ts";
import "./challenges.css";

const REVIEW_WAIT_MS = 4000;
/** A server that has no solver never gives them. */
const MOST_LOOKS_FOR_REVIEWS = 30;

const state = followClubResults(() => ({ challenges: "true" }));
/** Empty for today, whichever day that is by now. */
const chosenDay = signal(asDay(new URLSearchParams(location.search).get("day")));
let looksForReviews = 0;

function turnTo(day: string) {
  chosenDay.value = day;
  history.replaceState(null, "", `?day=${day}`);
}

function Day({ results }: { results: ClubResult[] }) {
  const today = dayOf(new Date());
  const day = chosenDay.value || today;
  const { earlier, later } = neighbours(results, day, new Date());
  const boards = dayBoards(results, day);
  const lacksReviews = boards.some(({ byScore, byPointsLost }) => byPointsLost.length < byScore.length);
  useEffect(() => {
    if (!lacksReviews || looksForReviews++ >= MOST_LOOKS_FOR_REVIEWS) return;
    const timer = setTimeout(() => state.reload(), REVIEW_WAIT_MS);
    return () => clearTimeout(timer);
  }, [results, lacksReviews]);
  return (
    <>
      <nav id="days" aria-label={_("Days")}>
        {earlier && (
          <button type="button" class="button" aria-label={_("Older")} onClick={() => turnTo(earlier)}>
            ←
          </button>
        )}
        <h2>{dayInWords(day)}</h2>
        {later && (
          <button type="button" class="button" aria-label={_("Newer")} onClick={() => turnTo(later)}>
            →
          </button>
        )}
      </nav>
      <div class="board-columns">
        {boards.map((board, at) => (
          <ChallengeCard title={at ? _("Quick challenge") : _("Daily challenge")} {...board} />
        ))}
      </div>
      {day === today && (
        <a class="button primary" href={pageAddress("challenge")}>
          {_("Take up the challenge")}
        </a>
      )}
      <small>
        {_(
          "Only first tries count here, and challenges count in no other ranking. Points lost are what her choices gave up against the best ones, whatever the dice did next.",
        )}
      </small>
    </>
  );
}

function ChallengeCard({
  title,
  seed,
  byScore,
  byPointsLost,
}: { title: string } & ReturnType<typeof dayBoards>[0]) {
  return (
    <section class="card" data-seed={seed}>
      <h2>{title}</h2>
      {byScore.length ? (
        <Ranking by="total" title={_("Score")} lines={byScore} />
      ) : (
        <p class="muted">{_("Nobody in the club has finished it.")}</p>
      )}
      {byPointsLost.length > 0 && (
        <>
          <h3>{_("Who played best")}</h3>
          <Ranking by="lost" title={_("Points lost")} lines={byPointsLost} />
        </>
      )}
      {byPointsLost.length < byScore.length && (
        <small>{_("Points lost appear once the queen has gone over the game.")}</small>
      )}
    </section>
  );
}

function Ranking({ by, title, lines }: { by: "total" | "lost"; title: string; lines: Line[] }) {
  return (
    <table class="data" data-by={by}>
      <thead>
        <tr>
          <th scope="col" colSpan={2}>
            {_("Name")}
          </th>
          <th scope="col" class="number">
            {title}
          </th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ rank, name, value }) => (
          <tr key={name}>
            <td class="place">{rank} </td>
            <th scope="row">
              <a href={clubPlayerLink(name)}>
                <bdi>{name}</bdi>
              </a>{" "}
            </th>
            <td class="number ink">{number(value, by === "lost" ? 1 : 0)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

show(
  <ClubFrame tab="challenges" open>
    <WithResults from={state}>{({ results }) => <Day results={results} />}</WithResults>
  </ClubFrame>,
);
