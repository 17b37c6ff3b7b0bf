/** A finished game's review, which this phone works out. */

import { signal, useSignal } from "@preact/signals";
import { collectWorst } from "../../lib/coach/collect.ts";
import { deck } from "../../lib/coach/deck.ts";
import { decisionsOf, type FinishedGame, loadGame } from "../../lib/coach/finished-games.ts";
import { methodNote } from "../../lib/coach/move-words.tsx";
import { Pondering } from "../../lib/coach/study.tsx";
import { giveFile } from "../../lib/files.tsx";
import { Frame } from "../../lib/frame.tsx";
import { _, number } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { show } from "../../lib/page.tsx";
import { addressedGame, pageAddress } from "../../lib/places.ts";
import { Loaded, Loading } from "../../lib/task.tsx";
import { thinkerOf } from "../../lib/thinking.ts";
import type { Decision, Review } from "../../solver/types.js";
import { TurnChart } from "./charts.tsx";
import { decisionsAsCsv } from "./csv.ts";
import { PlayerCard } from "./player.tsx";
import { firstPlace, Replay } from "./replay.tsx";
import { FinalSheets } from "./sheets.tsx";
import { result, verdict } from "./verdict.ts";
import { workOnAddress } from "./work-on-address.ts";
import "./review.css";

const address = addressedGame();
const workOn = signal<string | undefined>(undefined);

async function reviewOf({ kit, record }: FinishedGame) {
  const review = await thinkerOf(kit.data).review(record);
  collectWorst(kit, address.id, (seat) => review.seats[seat]);
  return { review, decisions: review.seats.map(decisionsOf) };
}

async function load() {
  const game = await loadGame(address);
  workOnAddress(address, game).then((found) => {
    workOn.value = found;
  });
  return { game, reviewing: new Loading(() => reviewOf(game)) };
}

function Reviewed({
  game,
  review,
  decisions,
}: {
  game: FinishedGame;
  review: Review;
  decisions: Decision[][];
}) {
  const { kit, record } = game;
  const { seats } = review;
  const place = useSignal(firstPlace(record, decisions));
  const chances = seats.map(({ chances = [] }) => chances.map((chance) => 100 * chance));
  const save = () => giveFile(new File([decisionsAsCsv(review)], "yam-decisions.csv", { type: "text/csv" }));
  return (
    <div id="review" class="stack">
      <div id="summary" class="card">
        {result(review) && <h2 id="result">{result(review)}</h2>}
        <p id="verdict">{verdict(review)}</p>
      </div>
      <div class="players">
        {seats.map((_seat, seat) => (
          <PlayerCard kit={kit} seats={seats} seat={seat} decisions={decisions[seat]} place={place} />
        ))}
      </div>
      {deck().puzzles.length > 0 && (
        <a id="puzzles" class="button primary" href={pageAddress("puzzles")}>
          <Icon name="bulb" />
          {_("Replay my mistakes as puzzles")}
        </a>
      )}
      {workOn.value && (
        <a id="to-work-on" class="button" href={workOn.value}>
          {_("What to work on, over my last games")}
        </a>
      )}
      {chances.every((curve) => curve.length) && (
        <TurnChart
          id="chances"
          title={_("Chance of winning (%), turn by turn")}
          seats={seats}
          curves={chances}
        />
      )}
      <TurnChart
        id="chart"
        title={_("Expected final total, turn by turn")}
        seats={seats}
        curves={seats.map(({ curve }) => curve)}
      />
      {decisions.some((hers) => hers.length) && (
        <Replay kit={kit} seats={seats} decisions={decisions} place={place} />
      )}
      {kit.layout.columns.length === 1 && <FinalSheets game={game} />}
      <p class="muted">
        {_(
          "The expected score is what the best play averages. Luck is what the throws brought beyond their average, and a mistake is what a choice gave up against the best one.",
        )}{" "}
        <span id="method">{methodNote(review.method === "exact")}</span>
      </p>
      <button id="export" class="button" type="button" onClick={save}>
        <Icon name="download" />
        {_("Every decision, as CSV")}
      </button>
    </div>
  );
}

/** The totals show while the review is awaited, and where there can be none. */
function Game({ game, reviewing }: Awaited<ReturnType<typeof load>>) {
  const { kit, record } = game;
  const done = reviewing.value.value;
  const refusal = reviewing.refusal.value;
  const ranked = [...record.seats].sort((one, other) => other.total - one.total);
  const mayPass = refusal && !["review_needs_dice", "game_not_over"].includes(refusal.code);
  return (
    <>
      <p id="rules-name" class="muted">
        {kit.words.title}
      </p>
      {record.events.some(({ type }) => type === "hint") && (
        <p id="hinted" class="notice">
          {_("Hints were used in this game.")}
        </p>
      )}
      {done ? (
        <Reviewed game={game} {...done} />
      ) : (
        <section id="waiting" class="card centered">
          {refusal ? (
            <p class="notice" role="alert">
              {refusal.message}
            </p>
          ) : (
            <Pondering />
          )}
          {mayPass && (
            <button id="again" type="button" class="button" onClick={() => reviewing.reload()}>
              {_("Try again")}
            </button>
          )}
          <table class="data">
            {ranked.map(({ name, total }) => (
              <tr>
                <th scope="row">{name}</th>
                <td class="number">{number(total)}</td>
              </tr>
            ))}
          </table>
        </section>
      )}
    </>
  );
}

function WaysOn() {
  const { id, local } = address;
  return (
    <nav id="onward" class="row" aria-label={_("This game")}>
      <a
        id="back"
        class="button primary"
        href={local ? pageAddress("table", { game: id }) + location.hash : `/g/${id}`}
      >
        {_("Back to the game")}
      </a>
      {!local && (
        <a id="sheets" class="button" href={`/g/${id}/sheet.pdf`}>
          <Icon name="printer" />
          {_("Sheets as PDF")}
        </a>
      )}
    </nav>
  );
}

const state = new Loading(load);

show(
  <Frame title={_("Luck or bad faith?")}>
    <h1>{_("Luck or bad faith?")}</h1>
    <Loaded from={state}>{(loaded) => <Game {...loaded} />}</Loaded>
    <WaysOn />
  </Frame>,
);
