/** The home page's way to the puzzles, which shows only when she may have some. */

import { find, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { deck } from "./deck.js";

function show() {
  const { waiting, puzzles } = deck();
  find("#puzzles").hidden = !waiting.length && !puzzles.length;
  setText(
    find("#puzzles small"),
    waiting.length ? _("From my mistakes") : _("{n} to solve", { n: puzzles.length }),
  );
}

show();
addEventListener("pageshow", show);
