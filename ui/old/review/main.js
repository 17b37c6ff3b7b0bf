/** A finished game's review. */

import { collectPuzzles } from "../coach/collect.js";
import { deck } from "../coach/deck.js";
import { download, element, find, setAttributes } from "../shared/dom.js";
import { number } from "../shared/i18n.js";
import { methodNote } from "../shared/options.js";
import { addressedGame, pageAddress } from "../shared/places.js";
import { worded } from "../shared/refusals.js";
import { showCharts } from "./chart.js";
import { decisionsAsCsv } from "./export.js";
import { playerCard } from "./player.js";
import { mountReplay } from "./replay.js";
import { gameToReview } from "./source.js";
import { result, verdict } from "./verdict.js";

/** @import { Reviewed } from "./source.js" */

const { id, local } = addressedGame();
const waiting = find("#waiting");

/** @param {Reviewed} game */
async function show({ kit, seats, hinted, review: workOut }) {
  const ranked = [...seats].sort((one, other) => other.total - one.total);
  const lines = ranked.map(({ name, total }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", { class: "number" }, number(total)),
    ),
  );
  find("#rules-name").textContent = kit.words.title;
  find("#hinted").hidden = !hinted;
  find("table", waiting).append(...lines);
  const review = await workOut();
  find("#verdict").textContent = verdict(review);
  find("#result").textContent = result(review);
  showCharts(review.seats);
  const replay = mountReplay(
    kit,
    review.seats,
    Math.max(
      0,
      seats.findIndex((seat) => !seat.bot),
    ),
  );
  find(".players").append(...review.seats.map((_seat, index) => playerCard(kit, review, index, replay)));
  find("#method").textContent = methodNote(review.method);
  const saved = () => new File([decisionsAsCsv(review)], "yam-decisions.csv", { type: "text/csv" });
  find("#export").addEventListener("click", () => download(saved()));
  collectPuzzles(id, kit, review);
  find("#puzzles").hidden = !deck().puzzles.length;
  waiting.remove();
  find("#review").hidden = false;
}

setAttributes(find("#back"), {
  href: local ? pageAddress("table", { game: id }) + location.hash : `/g/${id}`,
});
setAttributes(find("#sheets"), { href: `/g/${id}/sheet.pdf`, hidden: local });
try {
  await show(await gameToReview(id, local));
} catch (error) {
  find("[role=alert]", waiting).textContent = worded(error).message;
  find(".pondering", waiting).hidden = find("[role=status]", waiting).hidden = true;
  find("#again").hidden = false;
}
