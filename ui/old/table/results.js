/** The end of a game, and the way on to the next. */

import { download, element, find, rebuild, setAttributes, setText } from "../shared/dom.js";
import { _, number } from "../shared/i18n.js";
import { EVENING_MS, recallGame, rememberGame } from "../shared/memory.js";
import { drawFilledSheet } from "../shared/sheet.js";
import { closeDialogs } from "./dialogs.js";
import { celebrate } from "./effects.js";
import { names, showReports } from "./pace.js";
import { isOver } from "./state.js";
import { undo, undoable } from "./tray.js";

/** @import { Seat, State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** The last tap of a game must not bounce onto Rematch. */
const SETTLE_MS = 500;

/** @param {State} state */
function headline({ status, seats }) {
  if (status === "abandoned") return _("Game abandoned");
  if (seats.length === 1) return _("Game over");
  const winners = seats.filter((seat) => seat.rank === 1);
  return winners.length > 1
    ? _("A tie: {names}!", { names: names(winners) })
    : _("{name} wins!", { name: winners[0].name });
}

/** @param {State} state @param {Seat} seat */
function seatLine({ status }, seat) {
  const remark = [seat.left && _("has left"), seat.hinted && _("with hints")].filter(Boolean).join(", ");
  return rankLine(status === "finished" ? seat.rank : null, seat.name, remark, seat.total);
}

/** @param {number | null} rank @param {string} name @param {string} remark @param {number} total */
export function rankLine(rank, name, remark, total) {
  return element(
    "li",
    { "data-rank": rank },
    element("span", { class: "rank" }, String(rank ?? "–")),
    element("span", { class: "name" }, name, " ", element("small", {}, remark)),
    element("b", {}, number(total)),
  );
}

/** @param {Table} table */
async function offerPages(table) {
  const { review, history, pdf } = await table.link.pages();
  setAttributes(find("#review"), { href: review });
  setAttributes(find("#history"), { href: history });
  setText(find("#history span"), table.link.server ? _("Club") : _("History"));
  setAttributes(find("#pdf"), { href: pdf, hidden: !pdf });
  setAttributes(find("#print-sheets"), { hidden: Boolean(pdf) });
}

/** @param {Table} table */
async function printGame({ kit, state }) {
  const { printSheets } = await import("../shared/printout.js");
  printSheets(
    kit,
    state.seats.map((seat) => drawFilledSheet(kit, seat.sheet, seat, { title: seat.name })),
  );
}

/** @param {Table} table */
export function mountResults(table) {
  const results = find("#results");
  const reopen = find("#reopen");
  /** @type {State | undefined} */
  let before;
  let asked = false;
  /** The rematch that has been looked up, and whether it was deleted. */
  const following = { id: "", gone: false };
  // A phone that slept through the rematch catches up. One that comes back to read this game stays.
  const { followed, at } = recallGame(table.link.id);
  const missedIt = !followed && Date.now() - at < EVENING_MS;

  function showWaysOn() {
    const stays = table.mine.some((seat) => !seat.left) || !table.link.server;
    const deleted = following.gone && following.id === table.state.next;
    find("#again").hidden = !table.may("rematch") && !(deleted && stays);
    find("#next-game").hidden = !table.state.next || deleted;
  }

  /** @param {string} next @param {boolean} goThere */
  async function follow(next, goThere) {
    Object.assign(following, { id: next, gone: false });
    const address = await table.link.follow(next);
    if (following.id !== next) return;
    following.gone = !address;
    showWaysOn();
    if (!address) return void (asked = false);
    find("#next-game").setAttribute("href", address);
    if (table.mine.length) rememberGame(table.link.id, { followed: true });
    if (goThere) location.replace(address);
  }

  /** @param {boolean} lobby */
  const rematch = async (lobby) => {
    if (asked) return;
    asked = true;
    asked = await table.send("rematch", null, { lobby });
  };
  find("#rematch").addEventListener("click", () => rematch(false));
  find("#change-players").addEventListener("click", () => rematch(true));
  find("#next-game").addEventListener("click", (event) => {
    event.preventDefault(); // It may have been deleted since.
    follow(following.id, true);
  });
  reopen.addEventListener("click", () => undo(table));
  find("#record").addEventListener("click", async () =>
    download(new File([await table.link.record()], "yam.json", { type: "application/json" })),
  );
  find("#print-sheets").addEventListener("click", () => printGame(table));
  find("#keepsakes").hidden = !table.link.id;
  find("#change-players").hidden = !table.link.server;

  table.on("change", () => {
    const { state } = table;
    const over = isOver(state);
    const turned = !before || isOver(before) !== over;
    if (turned && table.mine.length) rememberGame(table.link.id, { closed: over });
    if (over) {
      const ranked = [...state.seats].sort((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity));
      const challenge = state.seed && !table.link.server;
      if (turned || !challenge) {
        setText(find("h2", results), headline(state));
        rebuild(find("#ranking"), state.seq, () => ranked.map((seat) => seatLine(state, seat)));
      }
      if (turned && challenge) import("../challenge/ending.js").then(({ showEnding }) => showEnding(table));
      showWaysOn();
      find("#review").hidden = !table.link.id || table.realDice || state.status !== "finished";
      setAttributes(reopen, { hidden: !undoable(table) });
      showReports(state, results);
      if (turned) offerPages(table);
      if (state.status === "finished") import("./feats.js").then(({ showFeats }) => showFeats(table));
      const walkedOut = table.mine.length > 0 && table.mine.every((seat) => seat.left);
      const isNews = (missedIt && table.mine.length > 0) || (before && before.next !== state.next);
      if (state.next && state.next !== following.id)
        follow(state.next, asked || !table.link.id || Boolean(isNews && !walkedOut));
    }
    if (over && turned && before) {
      closeDialogs();
      find("#again").inert = true;
      setTimeout(() => (find("#again").inert = false), SETTLE_MS);
      find("h2", results).focus({ preventScroll: true });
      // Twice, since the last entry may still be scrolled into view in this frame.
      scrollTo(0, 0);
      requestAnimationFrame(() => scrollTo(0, 0));
      if (state.status === "finished") celebrate("");
    }
    before = state;
  });
}
