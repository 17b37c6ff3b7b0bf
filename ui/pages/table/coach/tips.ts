/** A newcomer's first game: one line at a time, each when it first applies. */

import { computed } from "@preact/signals";
import { _ } from "../../../lib/i18n.ts";
import { recall, remember } from "../../../lib/memory.ts";
import { toasts } from "../../../lib/toast.tsx";
import { type Seat, turnsPlayed } from "../state.ts";
import { table } from "../table.ts";
import { tip } from "./state.ts";

/** By name, the most pressing first. Those that do not apply now have no text. */
function tipsFor(seat: Seat): Record<string, unknown> {
  const { kit, realDice } = table;
  const { columns, boxes, bonus } = kit.layout;
  const { throws } = seat;
  const hasPlayed = turnsPlayed(seat) > 0;
  const named = (mark: string) => kit.words.columns[columns.findIndex((column) => column.mark === mark)];
  const [up, down, middle] = [named("up"), named("down"), named("middle")];
  const sec = boxes.find(({ name, column }) => columns[column].mark === "sec" && seat.legal[name] > 0);
  const hasFace = Object.keys(seat.sheet).some((box) => kit.row(box).face);
  const mayMove = hasPlayed && !throws && Object.keys(seat.movable).length > 0;
  return {
    start:
      !hasPlayed &&
      !throws &&
      !realDice &&
      _("Throw the dice: up to three throws a turn, then you write one box."),
    hold:
      seat.can_hold &&
      !seat.announced &&
      _("Tap the dice to keep and throw again, or tap a box to score now."),
    write:
      throws > 0 && !seat.can_throw && _("No throws left: tap a box. If the dice do not fit, it scores 0."),
    slip: mayMove && _("Wrong box? Until you throw again, tap it to move it."),
    announce:
      seat.announceable.length > 0 &&
      _("A megaphone announces its box: you throw again, but must write there."),
    sec:
      hasPlayed &&
      sec &&
      _("{column} takes dice as they fall: hold any, and it closes for this turn.", {
        column: kit.words.columns[sec.column],
      }),
    order:
      hasPlayed &&
      up &&
      down &&
      _("{down} is filled from top to bottom, and {up} from bottom to top.", { up, down }),
    middle:
      hasPlayed &&
      middle &&
      _("{column} is filled from the middle outwards, box by box.", { column: middle }),
    bonus:
      hasFace &&
      bonus &&
      _("Reach {threshold} in a column’s rows 1 to 6, and you win a bonus.", { threshold: bonus.threshold }),
  };
}

const pupil = () => (table.status === "playing" && !table.moving ? table.onTurn : undefined);

function showNextTip() {
  const seat = pupil();
  const lesson = recall("first_game", { id: "", told: [] as string[] });
  const untold = Object.entries(seat ? tipsFor(seat) : {}).find(
    ([name, text]) => text && !lesson.told.includes(name),
  );
  tip.value = untold ? String(untold[1]) : "";
  // Under a passing message it may never be read, so it will come again.
  if (untold && !toasts.value.length)
    remember("first_game", { ...lesson, told: [...lesson.told, untold[0]] });
}

export function giveTips() {
  const moment = computed(() => {
    const seat = pupil();
    return seat && `${seat.player} ${seat.step} ${seat.announced}`;
  });
  moment.subscribe(showNextTip);
}
