/** Everyone's sheets. They show what the state says is legal, and know no rule themselves. */

import { untracked } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { calledBox } from "../../../lib/box-names.ts";
import { GridFrame } from "../../../lib/grid.tsx";
import { _, number } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import type { Box } from "../../../lib/kit.ts";
import { NARROW_PAST, SheetLines, shapeOf } from "../../../lib/sheet.tsx";
import { afterFrame, flag, useFacts } from "../drawing.tsx";
import { layout } from "../screen.ts";
import { type Seat, wantsPace } from "../state.ts";
import { table } from "../table.ts";
import { toggleAnnouncement } from "./announcing.ts";
import { tapBox } from "./boxes.ts";
import { Chance, chances } from "./chances.tsx";
import { Stopwatch } from "./clock.tsx";
import { paintedFrom, painterOf } from "./paint.ts";
import { situation, Tabs, useScrollIntoView } from "./tabs.tsx";

/** The width of a column that holds megaphones, beside 1 for the others. */
const WIDER = 1.5;
const NEXT_SHEET_MS = 60;

function BlankBox({ name, column }: Box) {
  const box = <button type="button" class="box" data-box={name} />;
  if (table.realDice || !table.kit.layout.columns[column].announce) return box;
  const label = _("Announce {box}", { box: calledBox(table.kit, name) });
  return (
    <>
      <button
        type="button"
        class="megaphone"
        data-announce={name}
        aria-label={label}
        title={label}
        tabIndex={-1}
      >
        <Icon name="announce" />
      </button>
      {box}
    </>
  );
}

/** Columns with megaphones take more room. */
function roomForMegaphones() {
  const { columns } = table.kit.layout;
  if (table.realDice || !columns.some(({ announce }) => announce)) return {};
  const tracks = columns.map(({ announce }) => `minmax(0, ${announce ? WIDER : 1}fr)`);
  return { style: { "--tracks": tracks.join(" ") }, "data-narrow": flag(columns.length >= NARROW_PAST) };
}

/** The page opens with the sheet in view alone. The others follow one by one, unless they are wanted sooner. */
function useDrawnInTime(unseen: boolean, player: string) {
  const [isDue, setDue] = useState(!unseen);
  useEffect(() => void setTimeout(() => setDue(true), NEXT_SHEET_MS * table.numberOf({ player })), []);
  const isDrawn = useRef(false);
  isDrawn.current ||= isDue || !unseen;
  return isDrawn.current;
}

interface Props {
  player: string;
  inGrid: boolean;
}

function SeatsSheet({ player, inGrid }: Props) {
  const { kit } = table;
  const element = useRef<HTMLDivElement>(null);
  const painter = useRef<ReturnType<typeof painterOf>>(null);
  const herSeat = () => table.seatOf(player) as Seat;
  const { name, total, remark, own, viewed, active, mustWrite, unseen } = useFacts(() => {
    const seat = herSeat();
    return {
      name: seat.name,
      total: seat.total,
      remark: table.status === "playing" || seat.left ? situation(seat) : "",
      own: table.may("play", seat),
      viewed: seat === table.viewed,
      active: table.isUp(seat),
      mustWrite: seat.throws > 0 && !seat.can_throw,
      unseen: layout.value === "one" && seat !== table.viewed,
    };
  });
  const facts = useFacts(() => paintedFrom(herSeat()));
  const isDrawn = useDrawnInTime(unseen, player);
  const lines = useMemo(() => {
    const corner = !inGrid && untracked(() => wantsPace(table.state)) && <Stopwatch player={player} />;
    return isDrawn && <SheetLines kit={kit} drawBox={BlankBox} corner={corner} unlabelled={inGrid} />;
  }, [isDrawn]);

  useLayoutEffect(() => {
    if (!isDrawn) return;
    painter.current ??= painterOf(element.current as HTMLElement);
    const paint = () => painter.current?.(herSeat());
    // A phone shows one sheet, which need not wait for the others.
    if (unseen) afterFrame(paint);
    else paint();
  }, [facts, unseen, isDrawn]);
  useScrollIntoView(element, viewed && layout.value === "all");

  function tap({ target }: MouseEvent) {
    const { box, announce } = (target as Element).closest("button")?.dataset ?? {};
    if (box) tapBox(herSeat(), box);
    else if (announce) toggleAnnouncement(herSeat(), announce);
  }

  return (
    // biome-ignore lint/a11y: the taps are those of the buttons inside, and a fieldset cannot be a container.
    <div
      ref={element}
      class="sheet"
      role="group"
      aria-label={name}
      {...shapeOf(kit)}
      {...roomForMegaphones()}
      data-player={player}
      data-own={flag(own)}
      data-viewed={flag(viewed)}
      data-active={flag(active)}
      data-must-write={flag(mustWrite)}
      onClick={tap}
      // The keyboard can reach a sheet that waits off screen.
      onFocusIn={() => unseen && table.view({ player })}
    >
      {!inGrid && layout.value === "all" && (
        <div class="sheet-title">
          <span class="name">{name}</span>
          <small class="situation name">{remark}</small> <b class="total">{number(total)}</b>
        </div>
      )}
      {!table.link.id && <Chance player={player} />}
      {lines}
    </div>
  );
}

export function Sheets() {
  const players = useFacts(() => table.state.seats.map(({ player }) => player));
  const paced = useFacts(() => wantsPace(table.state));
  const inGrid = layout.value === "grid";
  const sheets = players.map((player) => <SeatsSheet key={player} player={player} inGrid={inGrid} />);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section id="sheets" aria-label={_("Score sheets")} tabIndex={0} data-chances={flag(chances.value.size)}>
      {inGrid ? (
        <GridFrame kit={table.kit} count={players.length} heads={<Tabs />} corner={paced && <Stopwatch />}>
          {sheets}
        </GridFrame>
      ) : (
        sheets
      )}
    </section>
  );
}
