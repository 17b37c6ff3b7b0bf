/** A curve for each player, with its legend and its table. */

import { useState } from "preact/hooks";
import { Chart, Figures } from "../../lib/chart.tsx";
import { _, number } from "../../lib/i18n.ts";

interface Props {
  id: string;
  title: string;
  seats: { name: string }[];
  /** A value at the start, then one after each turn. */
  curves: number[][];
}

export function TurnChart({ id, title, seats, curves }: Props) {
  const [picked, pick] = useState<number | null>(null);
  const turns = Math.max(...curves.map((curve) => curve.length));
  const rows = Array.from({ length: turns }, (_row, turn) => [
    turn,
    ...curves.map((curve) => (turn < curve.length ? number(curve[turn]) : "")),
  ]);
  const legendEntry = ({ name }: { name: string }, seat: number) => (
    <button
      type="button"
      class="button quiet"
      data-series={seat + 1}
      aria-pressed={seat === picked}
      onClick={() => pick(seat === picked ? null : seat)}
    >
      <svg aria-hidden="true">
        <line class="curve" x2="100%" y1="50%" y2="50%" />
      </svg>
      <span class="name">{name}</span>
    </button>
  );
  return (
    <section id={id} class="card chart">
      <h2>{title}</h2>
      <Chart label={title} curves={curves} picked={picked} withLastValues />
      {seats.length > 1 && <div class="legend">{seats.map(legendEntry)}</div>}
      <details>
        <summary>{_("The same figures, as a table")}</summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
        <section class="scroll" tabIndex={0} aria-label={title}>
          <Figures heads={[_("Turn"), ...seats.map(({ name }) => name)]} rows={rows} />
        </section>
      </details>
    </section>
  );
}
