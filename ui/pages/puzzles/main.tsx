/** Her own mistakes, asked again. */

import { HABIT_WORDS } from "../../lib/coach/habit-words.ts";
import { Pondering } from "../../lib/coach/study.tsx";
import { Frame } from "../../lib/frame.tsx";
import { _, ngettext } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { pageAddress } from "../../lib/places.ts";
import { Puzzle } from "./question.tsx";
import { begin, hasAsked, practice, puzzlesLeft, stage, trouble } from "./state.ts";
import "./puzzles.css";

function closingWords(left: number) {
  if (left)
    return ngettext(
      "{n} puzzle will come back until you get it right.",
      "{n} puzzles will come back until you get them right.",
      left,
    );
  return hasAsked.value
    ? _("All solved! Your next game may bring more.")
    : _("No puzzle for now. After each game, your worst decisions come back here.");
}

function Done() {
  const left = puzzlesLeft().length;
  return (
    <section id="done" class="card centered">
      {trouble.value ? (
        <p class="notice" role="alert">
          {trouble.value}
        </p>
      ) : (
        <p role="status">{closingWords(left)}</p>
      )}
      <div class="row">
        {(left > 0 || trouble.value) && (
          <button id="again" type="button" class="button" onClick={begin}>
            {_("Try again")}
          </button>
        )}
        <a class="button primary" href={pageAddress("")}>
          {_("Play")}
        </a>
      </div>
    </section>
  );
}

function Puzzles() {
  const now = stage.value;
  const question = typeof now === "object" && now;
  return (
    <>
      <div id="puzzles-title" class="row spread">
        <h1>{practice ? HABIT_WORDS[practice.habit].name : _("My puzzles")}</h1>
        <b id="count">{question && `${question.rank}\u00a0/\u00a0${question.count}`}</b>
      </div>
      {now === "waiting" && (
        <section id="waiting" class="card centered">
          <Pondering />
        </section>
      )}
      {question && <Puzzle key={question.puzzle.id} question={question} />}
      {now === "over" && <Done />}
      {practice && <p class="notice">{HABIT_WORDS[practice.habit].rule}</p>}
    </>
  );
}

addEventListener("hashchange", () => location.reload());
begin();

show(
  <Frame title={_("My puzzles")} width="medium">
    <Puzzles />
  </Frame>,
);
