/** A newcomer's first game: one line at a time, each when it first applies. */

import { element, find, setAttributes, setText } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { recall, remember } from "../shared/memory.js";
import { turnsPlayed } from "../table/state.js";

/** @import { Seat } from "../table/state.js" */
/** @import { Table } from "../table/table.js" */

/** By name, the most pressing first; false for those that do not apply now. @param {Table} table @param {Seat} seat */
function tips({ kit, realDice }, seat) {
  const { columns, boxes, bonus } = kit.layout;
  const [turns, { throws }] = [turnsPlayed(seat), seat];
  /** The name of a column with this mark, where her dice would score. @param {string} mark */
  const scoring = (mark) => {
    const box = boxes.find(({ name, column }) => columns[column].mark === mark && seat.legal[name] > 0);
    return box && { column: kit.words.columns[box.column] };
  };
  const named = (/** @type {string} */ mark) =>
    kit.words.columns[columns.findIndex((column) => column.mark === mark)];
  const [up, down, middle, sec] = [named("up"), named("down"), named("middle"), scoring("sec")];
  const quiet = turns > 0 && !throws;
  const hasFace = Object.keys(seat.sheet).some((box) => kit.row(box).face);
  return {
    start:
      !turns &&
      !throws &&
      !realDice &&
      _("Throw the dice: up to three throws a turn, then you write one box."),
    hold:
      seat.can_hold &&
      !seat.announced &&
      _("Tap the dice to keep and throw again, or tap a box to score now."),
    write:
      throws > 0 && !seat.can_throw && _("No throws left: tap a box. If the dice do not fit, it scores 0."),
    slip:
      quiet &&
      Object.keys(seat.movable).length > 0 &&
      _("Wrong box? Until you throw again, tap it to move it."),
    announce:
      seat.announceable.length > 0 &&
      _("A megaphone announces its box: you throw again, but must write there."),
    sec:
      turns > 0 && sec && _("{column} takes dice as they fall: hold any, and it closes for this turn.", sec),
    order:
      turns > 0 &&
      up &&
      down &&
      _("{down} is filled from top to bottom, and {up} from bottom to top.", { up, down }),
    middle:
      turns > 0 &&
      middle &&
      _("{column} is filled from the middle outwards, box by box.", { column: middle }),
    bonus:
      hasFace &&
      bonus &&
      _("Reach {threshold} in a column’s rows 1 to 6, and you win a bonus.", { threshold: bonus.threshold }),
  };
}

/** @param {Table} table */
export function teach(table) {
  const line = element("p", { id: "tip", role: "status", hidden: true });
  let moment = "";
  find("#bar").after(line);
  find("#bar").addEventListener("pointerdown", () => (line.hidden = true));

  function place() {
    const { offsetLeft, offsetWidth } = find("#players");
    line.style.setProperty("--left", `${offsetLeft}px`);
    line.style.setProperty("--width", `${offsetWidth}px`);
  }

  function show() {
    const seat = table.state.status === "playing" && !table.moving ? table.onTurn : undefined;
    const now = seat ? `${seat.player} ${seat.step} ${seat.announced}` : "";
    if (now === moment) return;
    moment = now;
    const lesson = recall("first_game", { id: "", told: /** @type {string[]} */ ([]) });
    const [name, text] =
      Object.entries(seat ? tips(table, seat) : {}).find(
        ([name, text]) => text && !lesson.told.includes(name),
      ) ?? [];
    setText(line, text || "");
    setAttributes(line, { hidden: !name });
    if (name) place();
    // Under a passing message it may never be read, so it will come again.
    if (name && !document.querySelector(".toast"))
      remember("first_game", { ...lesson, told: [...lesson.told, name] });
  }

  addEventListener("resize", place);
  table.on("change", show);
  show();
}
