/** Curves on common axes, and tables of figures. */

import { _, number } from "./i18n.ts";
import { plot, spread } from "./plot.ts";

interface Props {
  /** What a screen reader says in its place. */
  label: string;
  curves: number[][];
  /** The texts under the curves, each at an index. By default they are turns. */
  ticks?: [index: number, text: string][];
  /** Named values, drawn across the chart. */
  marks?: { value: number; label: string }[];
  /** Whether every value has a dot. The last always has. */
  dotted?: boolean;
  /** Whether each curve ends with its last value. */
  withLastValues?: boolean;
  /** The one curve that is not faded. */
  picked?: number | null;
}

export function Chart({ label, curves, ticks, marks = [], dotted, withLastValues, picked = null }: Props) {
  const { x, y, roundIndexes, roundValues } = plot(
    curves,
    marks.map(({ value }) => value),
  );
  const lastValues = curves.map((curve) => curve[curve.length - 1]);
  const lastHeights = spread(lastValues.map(y));
  const markHeights = spread(marks.map(({ value }) => y(value)));
  const texts = ticks ?? roundIndexes.map((turn) => [turn, String(turn || _("Turn"))] as const);
  const anchorAt = (index: number) => (!index ? "start" : ticks && x(index) === 100 ? "end" : "middle");
  return (
    <div
      class="graph"
      data-marked={marks.length > 0 || undefined}
      data-last-values={withLastValues || undefined}
    >
      <svg role="img" aria-label={label}>
        {roundValues.map((value) => (
          <>
            <line class="level" x2="100%" y1={`${y(value)}%`} y2={`${y(value)}%`} />
            <text y={`${y(value)}%`} dx={-6} dy="0.35em" text-anchor="end">
              {number(value)}
            </text>
          </>
        ))}
        {texts.map(([index, text]) => (
          <text x={`${x(index)}%`} y="100%" dy="1.5em" text-anchor={anchorAt(index)}>
            {text}
          </text>
        ))}
        {marks.map((mark, index) => (
          <>
            <line class="mark" x2="100%" y1={`${y(mark.value)}%`} y2={`${y(mark.value)}%`} />
            <text class="mark" x="100%" y={`${markHeights[index]}%`} dx={6} dy="0.35em">
              {mark.label}
            </text>
          </>
        ))}
        {curves.map((curve, series) => (
          <g data-series={series + 1} class={picked !== null && picked !== series ? "faded" : undefined}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
              <polyline points={curve.map((value, index) => [x(index), y(value)]).join(" ")} />
            </svg>
            {curve.map(
              (value, index) =>
                (dotted || index === curve.length - 1) && (
                  <circle cx={`${x(index)}%`} cy={`${y(value)}%`} r={3.5} />
                ),
            )}
            {withLastValues && (
              <text x={`${x(curve.length - 1)}%`} y={`${lastHeights[series]}%`} dx={7} dy="0.35em">
                {number(lastValues[series])}
              </text>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** Each row starts with its heading. */
export function Figures({ heads, rows }: { heads: string[]; rows: (string | number)[][] }) {
  return (
    <table class="data">
      <thead>
        <tr>
          {heads.map((head, index) => (
            <th scope="col" class={index ? "number" : undefined}>
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([heading, ...cells]) => (
          <tr>
            <th scope="row" class="name">
              {heading}
            </th>
            {cells.map((cell) => (
              <td class="number">{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
