/** A game's end: the winner, Rematch and Share, then the sheets, and after them all the rest. */

import { useLayoutEffect } from "preact/hooks";
import { OfferCopy } from "../../../lib/backup/offer.tsx";
import { giveFile } from "../../../lib/files.tsx";
import { _, listInWords } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { printSheets, sheetsOf } from "../../../lib/printout.tsx";
import { arrival } from "../arrival.ts";
import { Welcome } from "../club/welcome.tsx";
import { closeDialog } from "../dialogs.tsx";
import { flag } from "../drawing.tsx";
import { Pace } from "../pace.tsx";
import { celebrate } from "../play/effects.tsx";
import { seatToUndo, undo } from "../play/tray.tsx";
import { ChallengeEnding } from "../sharing/challenge-ending.tsx";
import { Evening } from "../sharing/evening.tsx";
import { Feats } from "../sharing/feats.tsx";
import { Share } from "../sharing/share.tsx";
import type { State } from "../state.ts";
import { table } from "../table.ts";
import { Fairness } from "./fairness.tsx";
import { RankLine, ReviewLink, usePages, Winner } from "./parts.tsx";
import { useRematch, WaysOn } from "./rematch.tsx";

function headline({ status, seats }: State) {
  if (status === "abandoned") return _("Game abandoned");
  const winners = seats.filter((seat) => seat.rank === 1).map(({ name }) => name);
  if (seats.length === 1 || !winners.length) return _("Game over");
  return winners.length > 1
    ? _("A tie: {names}!", { names: listInWords(winners) })
    : _("{name} wins!", { name: winners[0] });
}

function Outcome() {
  const { state } = table;
  const ranked = [...state.seats].sort((one, other) => (one.rank ?? Infinity) - (other.rank ?? Infinity));
  return (
    <section class="card">
      <Winner title={headline(state)} />
      <ol id="ranking" class="plain">
        {ranked.map(({ player, rank, name, left, hinted, total }) => (
          <RankLine
            key={player}
            rank={state.status === "finished" ? rank : null}
            name={name}
            remark={[left && _("has left"), hinted && _("with hints")].filter(Boolean).join(", ")}
            total={total}
          />
        ))}
      </ol>
      <WaysOn />
      <Share />
      <Feats />
      {!table.link.server && <OfferCopy />}
    </section>
  );
}

function printGame() {
  const { kit, state } = table;
  const players = state.seats.map((seat) => ({ name: seat.name, written: seat.sheet, sums: seat }));
  printSheets(kit, sheetsOf(kit, players));
}

async function giveRecord() {
  giveFile(new File([await table.link.record()], "yam.json", { type: "application/json" }));
}

function Keepsakes() {
  const pages = usePages();
  return (
    <>
      <div class="links">
        {seatToUndo() && (
          <button id="reopen" type="button" class="button" onClick={undo}>
            <Icon name="undo" />
            {_("Take back the last entry")}
          </button>
        )}
        <a id="history" class="button" href={pages?.history}>
          <Icon name="crown" />
          {table.link.server ? _("Club") : _("History")}
        </a>
      </div>
      <details id="files">
        <summary>{_("Print or download")}</summary>
        <div class="links">
          {pages?.pdf ? (
            <a id="pdf" class="button" href={pages.pdf}>
              <Icon name="printer" />
              {_("Sheets as PDF")}
            </a>
          ) : (
            <button id="print-sheets" type="button" class="button" onClick={printGame}>
              <Icon name="printer" />
              {_("Print the sheets")}
            </button>
          )}
          <button id="record" type="button" class="button" onClick={giveRecord}>
            <Icon name="download" />
            {_("Game record")}
          </button>
        </div>
      </details>
    </>
  );
}

function markTheEnd() {
  if (arrival.over) return;
  closeDialog();
  // Twice, since the last entry may still be scrolled into view in this frame.
  scrollTo(0, 0);
  requestAnimationFrame(() => scrollTo(0, 0));
  if (table.status === "finished") celebrate();
}

export function Results() {
  const { link } = table;
  const isChallenge = table.state.seed && !link.server;
  useLayoutEffect(markTheEnd, []);
  useRematch();
  return (
    <div id="results" data-challenge={flag(isChallenge)}>
      <div class="page outcome">
        {isChallenge ? <ChallengeEnding /> : <Outcome />}
        <Welcome />
      </div>
      <div class="page afterwards">
        <section class="card">
          <ReviewLink />
          <Evening />
          <Pace />
          {link.id && <Keepsakes />}
          {link.id && !table.realDice && <Fairness />}
        </section>
      </div>
    </div>
  );
}
