/** A tab for each player, with her total. They lie in the top bar, or head the columns of a grid. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _, ngettext, number } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { flag, useFacts } from "../drawing.tsx";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";
import { BotFace } from "./bot-face.tsx";

/** Any screen holds this many, in large text too. */
const ALWAYS_IN_VIEW = 3;

/** The turns that she will catch up. Merely being slower in a race does not count. */
function turnsOwed(seat: Seat) {
  return !seat.left && (seat.breaks || seat.skips || seat.late) ? seat.behind : 0;
}

/** What the others should know of a seat, in a few words. */
export function situation(seat: Seat) {
  if (seat.left) return _("has left");
  const owed = turnsOwed(seat);
  const behind = owed && ngettext("{n} turn to catch up", "{n} turns to catch up", owed);
  return [seat.absent && _("offline"), seat.away && _("on a break"), behind].filter(Boolean).join(", ");
}

/** With more players than the screen holds, the turn slides into view. */
export function useScrollIntoView(element: RefObject<HTMLElement | null>, wanted: boolean) {
  useLayoutEffect(() => {
    if (wanted && table.status === "playing")
      requestAnimationFrame(() => element.current?.scrollIntoView({ block: "nearest", inline: "center" }));
  }, [wanted]);
}

function Tab({ player, mayBeOutOfView }: { player: string; mayBeOutOfView: boolean }) {
  const element = useRef<HTMLButtonElement>(null);
  const { name, bot, total, remark, owed, viewed, active, away, absent, left } = useFacts(() => {
    const seat = table.seatOf(player) as Seat;
    const playing = table.status === "playing";
    return {
      name: seat.name,
      bot: !table.state.settings.clock_s && seat.bot,
      total: seat.total,
      remark: situation(seat),
      owed: playing ? turnsOwed(seat) : 0,
      viewed: playing && seat === table.viewed,
      active: table.isUp(seat),
      away: playing && seat.away,
      absent: playing && seat.absent && !seat.left && !seat.finished,
      left: seat.left,
    };
  });
  useScrollIntoView(element, viewed && mayBeOutOfView);
  return (
    <button
      ref={element}
      type="button"
      class="tab"
      aria-pressed={viewed}
      data-active={flag(active)}
      data-absent={flag(absent)}
      data-left={flag(left)}
      data-badge={flag(away || absent || owed)}
      onClick={() => table.view({ player })}
    >
      <span class="name">{name}</span>
      <b>
        {bot && <BotFace level={bot} />}
        {number(total)}
      </b>
      <span class="visually-hidden">{[active && _("to play"), remark].filter(Boolean).join(", ")}</span>
      {(away || absent || owed > 0) && (
        <i aria-hidden="true">
          {(away || absent) && <Icon name={absent ? "offline" : "cup"} />}
          {owed > 0 && `+${owed}`}
        </i>
      )}
    </button>
  );
}

export function Tabs() {
  const players = useFacts(() => table.state.seats.map(({ player }) => player));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form.
    <div
      id="players"
      class="heads"
      role="group"
      aria-label={_("Players")}
      data-many={flag(players.length > 6)}
    >
      {players.map((player) => (
        <Tab key={player} player={player} mayBeOutOfView={players.length > ALWAYS_IN_VIEW} />
      ))}
    </div>
  );
}
