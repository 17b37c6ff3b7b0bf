/** The table's page: a game's lobby, its play, its TV view and its results. */

import { effect, useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { atTable, staysAtTable } from "../../lib/activity.ts";
import { useTitle } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { addressedGame, pageAddress } from "../../lib/places.ts";
import { worded } from "../../lib/refusals.ts";
import { noteArrival } from "./arrival.ts";
import { followOwnSeats } from "./club/own-seats.ts";
import { startCoach } from "./coach/index.tsx";
import { flag, Later, useFacts } from "./drawing.tsx";
import { warnOfEditedRules } from "./edited-rules.tsx";
import { phoneLink } from "./link/phone.ts";
import { ServerLink } from "./link/server.ts";
import { Bar, Brand, Offline } from "./play/bar.tsx";
import { followChances } from "./play/chances.tsx";
import { Charms } from "./play/charms.tsx";
import { alarm, Curtain, runClock } from "./play/clock.tsx";
import { celebrateYams, Effects } from "./play/effects.tsx";
import { unlockSound } from "./play/feedback.ts";
import { listenToKeyboard } from "./play/keyboard.ts";
import { Spoken, tellNews } from "./play/news.tsx";
import { greetAtRematch, Notice } from "./play/notice.tsx";
import { Sheets } from "./play/sheets.tsx";
import { Tray } from "./play/tray.tsx";
import { stayAwake } from "./play/wake.ts";
import { witnessDice } from "./play/witness.ts";
import { layout, wants } from "./screen.ts";
import { SecondTry } from "./sharing/second-try.tsx";
import { table } from "./table.ts";
import "./styles/all.css";

const lobby = () => import("./lobby/lobby.tsx");
const results = () => import("./results/results.tsx");

function start() {
  noteArrival();
  runClock();
  tellNews();
  celebrateYams();
  witnessDice();
  followChances();
  listenToKeyboard();
  stayAwake();
  unlockSound();
  greetAtRematch();
  followOwnSeats();
  startCoach();
  warnOfEditedRules();
}

function Title() {
  const awaited = useFacts(() => Boolean(table.onTurn) && table.mine.length < table.state.seats.length);
  const { title } = table.kit.words;
  useTitle(awaited ? `${_("Your turn")} · ${title}` : title);
  return <h1 class="visually-hidden">{title}</h1>;
}

function Game() {
  const { status, over, link } = table;
  useLayoutEffect(start, []);
  useSignalEffect(() => {
    // The lobby has changed the rules, from which the whole page is drawn.
    const { name, fingerprint } = table.kit.layout;
    if (table.state.fingerprint !== fingerprint || table.state.rules !== name) location.reload();
  });
  return (
    <main
      id="game"
      data-status={status}
      data-over={flag(over)}
      data-layout={layout.value}
      data-dice={table.realDice ? "real" : "app"}
      data-watching={flag(!link.id)}
      data-offline={flag(!table.online)}
      data-alarm={flag(alarm.value)}
    >
      <Title />
      <Bar />
      {status === "playing" && !link.server && <SecondTry />}
      {status === "playing" && link.server && <Notice server={link.server} />}
      {status === "lobby" && <Later load={lobby}>{({ Lobby }) => <Lobby />}</Later>}
      {over && <Later load={results}>{({ Results }) => <Results />}</Later>}
      {status !== "lobby" && <Sheets />}
      {status === "playing" && <Tray />}
      {status === "playing" && <Charms />}
      {status === "playing" && <Curtain />}
      <Effects />
      <Spoken />
    </main>
  );
}

/** There is no game to show, or not yet. */
function NoGame() {
  const reason = table.gone.value;
  if (!reason && table.online) return <main id="game" data-status="loading" />;
  const silence = _(
    "This game is on a server that does not answer. It will open as soon as the server is back.",
  );
  return (
    <main id="game" data-status={reason ? "gone" : "loading"} data-offline={flag(!table.online)}>
      <h1 class="visually-hidden">Yam</h1>
      <div id="bar">
        <Brand />
        <Offline />
      </div>
      <div id="stranded" class="page narrow">
        <section class="card centered">
          <p>{reason || silence}</p>
          <a class="button primary" href={pageAddress("")}>
            {_("Back to the home page")}
          </a>
        </section>
      </div>
    </main>
  );
}

function Page() {
  return table.ready.value && !table.gone.value ? <Game /> : <NoGame />;
}

async function open() {
  const { id, local, watching } = addressedGame();
  try {
    table.open(local ? await phoneLink(id) : new ServerLink(id, watching));
  } catch (error) {
    table.gone.value = worded(error).message;
  }
}

atTable.value = true;
effect(() => {
  staysAtTable.value = !table.ready.value || !table.over || Boolean(table.state.next);
});
effect(() => {
  document.documentElement.toggleAttribute("data-large-text", wants("large_text"));
});
open();
show(<Page />);
