/** The home page's way to the puzzles, which shows only when she may have some. */

import { _ } from "../i18n.ts";
import { pageAddress } from "../places.ts";
import { deck } from "./deck.ts";

export function PuzzlesLink() {
  const { waiting, puzzles } = deck();
  if (!waiting.length && !puzzles.length) return null;
  return (
    <a id="puzzles" class="button" href={pageAddress("puzzles")}>
      <span>{_("Puzzles")}</span>{" "}
      <small>{waiting.length ? _("From my mistakes") : _("{n} to solve", { n: puzzles.length })}</small>
    </a>
  );
}
