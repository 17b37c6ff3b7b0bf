/** One puzzle: she holds dice, writes a box or announces one, as at the table. */

import { die, tapsOnDice } from "../shared/dice.js";
import { button, element, find, findAll, setAttributes, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { isSameMove } from "../shared/options.js";
import { drawBoard } from "./board.js";

/** @import { Kit } from "../shared/kit.js" */
/** @import { Option } from "../shared/options.js" */
/** @import { Position } from "./positions.js" */

/**
 * @param {Kit} kit @param {Position} position @param {Option[]} options
 * @param {(played: Option) => void} onPlay */
export function ask(kit, { sheet, dice }, options, onPlay) {
  const faces = [...dice].sort();
  /** @type {number[]} */
  let held = [];
  const board = drawBoard(kit, sheet, true);
  let announcing = false;

  const keep = () => options.find((option) => isSameMove(option, { keep: held.map((at) => faces[at]) }));
  const choice = (/** @type {string} */ box) =>
    options.find((option) => isSameMove(option, announcing ? { announce: box } : { write: box }));
  const play = (/** @type {Option | undefined} */ option) => option && onPlay(option);
  const toggle = (/** @type {() => unknown} */ change) => () => {
    change();
    show();
  };
  const onTap = tapsOnDice((at, along) => {
    held = held.includes(at) ? held.filter((other) => other !== at) : [...held, at, ...along];
  });
  const dies = faces.map((face, at) =>
    button(
      { class: null, "aria-label": String(face), "data-repeats": true },
      toggle(() => onTap(faces, held, at, performance.now())),
      die(face),
    ),
  );
  const thrower = button({ id: "rethrow", class: "button primary" }, () => play(keep()));
  const announcer = button(
    { id: "announce" },
    toggle(() => (announcing = !announcing)),
    _("Announce a box"),
  );
  thrower.hidden = !options.some((option) => "keep" in option);
  announcer.hidden = !options.some((option) => "announce" in option);

  function show() {
    const n = faces.length - held.length;
    dies.forEach((each, at) =>
      setAttributes(each, { "aria-pressed": String(held.includes(at)), disabled: thrower.hidden }),
    );
    setText(thrower, n ? ngettext("Throw {n} die", "Throw {n} dice", n) : _("Pick a box"));
    setAttributes(thrower, { disabled: !keep() });
    setAttributes(announcer, { "aria-pressed": String(announcing) });
    const both = _("Hold dice and throw again, or tap a box.");
    setText(
      find("#task"),
      announcing ? _("Tap the box to announce.") : thrower.hidden ? _("Tap a box.") : both,
    );
    for (const box of findAll(".box", board)) {
      const name = box.dataset.box ?? "";
      const option = choice(name);
      if (!(name in sheet)) setText(box, !option ? "" : "write" in option ? option.points : "?");
      const offer = option && ("write" in option && !option.points ? "zero" : "score");
      const label = [kit.label(name), box.textContent].filter(Boolean).join(", ");
      setAttributes(box, { "data-offer": offer, disabled: !option, tabindex: null, "aria-label": label });
    }
  }

  for (const box of findAll(".box", board))
    box.addEventListener("click", () => play(choice(box.dataset.box ?? "")));
  find("#felt").replaceChildren(...dies);
  find("#moves").replaceChildren(element("div", { class: "links" }, thrower, announcer));
  find("#board").replaceChildren(board);
  show();
}
