/** Real dice: the pad of the points that a box can take. It also moves and erases an entry. */

import { boxName } from "../../../lib/box-names.ts";
import { ask } from "../../../lib/dialog.tsx";
import { _ } from "../../../lib/i18n.ts";
import { expectedSheet } from "../pending.ts";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";

type Choice = { points: number; extra: boolean } | "move" | "erase";

/** The arrows go from key to key. */
function moveFocus(event: KeyboardEvent) {
  const keys = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const width = keys.filter((key) => key.offsetTop === keys[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step) return;
  event.preventDefault();
  keys[keys.indexOf(event.target as HTMLElement) + step]?.focus();
}

interface Props {
  seat: Seat;
  box: string;
  origin?: string;
  choose: (choice: Choice) => void;
}

function Pad({ seat, box, origin, choose }: Props) {
  const { kit } = table;
  const [sheet, row] = [expectedSheet(table.pending, seat), kit.row(box)];
  const [current, wasExtra] = [sheet[origin ?? box], seat.extra_boxes.includes(origin ?? box)];
  const holdsYam = Object.keys(sheet).some((name) => name !== origin && kit.row(name).yam && sheet[name]);
  const focused = row.points.includes(current) ? current : row.points[0];
  const keys = (id: string, possible: number[], extra: boolean) => (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys inside take the focus.
    <div id={id} onKeyDown={moveFocus}>
      {possible.map((points) => (
        <button
          type="button"
          class="button"
          value={points}
          autofocus={points === focused && !extra}
          aria-current={(points === current && extra === wasExtra) || undefined}
          onClick={() => choose({ points, extra })}
        >
          {points}
        </button>
      ))}
    </div>
  );
  return (
    <>
      {box in sheet && (!(box in seat.sheet) || table.may("erase", seat)) && (
        <div id="mending" class="links">
          <button
            id="relocate"
            type="button"
            class="button"
            hidden={seat.finished}
            onClick={() => choose("move")}
          >
            {_("Move")}
          </button>
          <button id="erase" type="button" class="button danger" onClick={() => choose("erase")}>
            {_("Erase")}
          </button>
        </div>
      )}
      {keys("keys", row.points, false)}
      {holdsYam && row.extra.length > 0 && (
        <>
          <h3>{_("With an extra Yam (+{n})", { n: kit.layout.extra_yam })}</h3>
          {keys("extra-keys", row.extra, true)}
        </>
      )}
    </>
  );
}

/** `origin` is the box of an entry that moves here. */
export async function openPad(opener: Seat, box: string, origin?: string) {
  const { kit } = table;
  const sheet = expectedSheet(table.pending, opener);
  const before = { points: sheet[origin ?? box], extra: opener.extra_boxes.includes(origin ?? box) };
  const title = _("{name}: {box}", { name: opener.name, box: boxName(kit, box) });
  // In the same row, the same dice give the same points.
  const choice =
    origin && kit.row(origin) === kit.row(box)
      ? before
      : await ask<Choice>("pad", title, (choose) => (
          <Pad seat={opener} box={box} origin={origin} choose={choose} />
        ));
  // The game may have moved on while the pad was open.
  const seat = table.seatOf(opener.player);
  if (!choice || !seat) return;
  if (choice === "move") return table.startMove(seat, box);
  if (choice === "erase") return table.play("erase", seat, { box }, { emptied: box });
  const entry = { box, points: choice.points, ...(choice.extra && { extra_yam: true }) };
  if (origin) table.play("relocate", seat, { origin, ...entry }, { emptied: origin });
  else if (choice.points !== before.points || choice.extra !== before.extra)
    table.play(box in sheet ? "correct" : "write", seat, entry);
}
