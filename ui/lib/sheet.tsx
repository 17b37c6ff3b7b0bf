/** A score sheet, drawn from its layout. */

import type { ComponentChildren } from "preact";
import { Die } from "./dice.tsx";
import { _, number } from "./i18n.ts";
import { Icon } from "./icon.tsx";
import type { Box, Kit, Sum } from "./kit.ts";

const LONG_LABEL = 7;
const LONG_SHEET = 12;
/** More columns than this leave no room for words. */
export const NARROW_PAST = 4;

export interface Sums {
  total: number;
  columns: Record<string, Record<Sum, number | null>>;
}

export interface SheetProps {
  kit: Kit;
  title?: string;
  written?: Record<string, number>;
  sums?: Sums | null;
  /** For a sheet whose boxes do more than show their points. */
  drawBox?: (box: Box) => ComponentChildren;
  drawSum?: (column: string, part: Sum) => ComponentChildren;
}

export function WrittenBox({ name, points }: { name: string; points: number | undefined }) {
  const state = points ? "written" : "struck";
  return (
    <span class="box" data-box={name} data-state={points === undefined ? undefined : state}>
      {points}
    </span>
  );
}

export function RowHeading({ kit: { layout, words }, row }: { kit: Kit; row: number }) {
  const { label, die: face, worth } = words.rows[row];
  const { difference } = layout.rows[row];
  const aside = difference ? { plus: _("high"), minus: _("low") }[difference] : worth;
  const long = label.length > LONG_LABEL && layout.columns.length > 2;
  return (
    <th scope="row" class={face ? "face" : undefined}>
      {face && <Die face={face} />}
      <span class={long ? "long" : undefined}>{label}</span>
      {aside && <small>{aside}</small>}
    </th>
  );
}

/** What stands beside a sum's name: how it is reckoned. */
function reckoning({ layout, words }: Kit, part: Sum) {
  const { bonus, difference, rows } = layout;
  // A phone has no room for a second threshold.
  if (part === "bonus" && bonus)
    return <small>{`≥${bonus.threshold}${bonus.steps.length || bonus.per_point ? "+" : ""}`}</small>;
  const factor = words.rows[rows.findIndex(({ name }) => name === difference.times)];
  return (
    part === "difference" && factor && <small>×{factor.die ? <Die face={factor.die} /> : factor.label}</small>
  );
}

function sumName(part: Sum) {
  return {
    upper: _("Subtotal"),
    bonus: _("Bonus"),
    difference: _("Difference"),
    extra: _("Extra Yams"),
    total: _("Total"),
  }[part];
}

export function SumHeading({ kit, part }: { kit: Kit; part: Sum }) {
  return (
    <th scope="row">
      <span>{sumName(part)}</span>
      {reckoning(kit, part)}
    </th>
  );
}

function ColumnHeadings({ kit: { layout, words }, corner }: { kit: Kit; corner: ComponentChildren }) {
  return (
    <thead>
      <tr>
        <td class="corner">{corner}</td>
        {layout.columns.map(({ mark, announce, weight }, column) => (
          <th scope="col">
            <span>{words.columns[column]}</span>
            <i>
              {/* A weight says more than the sign of a column that asks for nothing. */}
              {(mark !== "any" || weight === 1) && <Icon name={mark} />}
              {announce && mark !== "announce" && <Icon name="announce" />}
              {weight > 1 && `×${weight}`}
            </i>
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface LinesProps extends SheetProps {
  /** What lies above the labels. */
  corner?: ComponentChildren;
  /** In a grid the labels are drawn once, for all. Each line is still named to screen readers. */
  unlabelled?: boolean;
}

/** A sheet's inside. Its frame has the class `sheet`, and the attributes of `shapeOf`. */
export function SheetLines({ kit, written = {}, sums, drawBox, drawSum, corner, unlabelled }: LinesProps) {
  const { columns, boxes, parts } = kit.layout;
  const boxLine = (row: number) => (
    <tr class="boxes" aria-label={unlabelled ? kit.words.rows[row].label : undefined}>
      {!unlabelled && <RowHeading kit={kit} row={row} />}
      {boxes
        .filter((box) => box.row === row)
        .map((box) => (
          <td class={box.free ? "free" : undefined} title={box.free ? _("Takes any throw") : undefined}>
            {drawBox ? drawBox(box) : <WrittenBox name={box.name} points={written[box.name]} />}
          </td>
        ))}
    </tr>
  );
  const sumLine = (part: Sum) => (
    <tr class={`sums ${part}`} aria-label={unlabelled ? sumName(part) : undefined}>
      {!unlabelled && <SumHeading kit={kit} part={part} />}
      {columns.map(({ name }) => {
        const value = sums?.columns[name][part];
        return (
          <td data-column={name} data-part={part}>
            {drawSum ? drawSum(name, part) : typeof value === "number" && number(value)}
          </td>
        );
      })}
    </tr>
  );
  // An only column needs no name, unless it has a rule of its own.
  const [{ mark, announce, weight }] = columns;
  const headed = !unlabelled && (columns.length > 1 || mark !== "any" || announce || weight > 1);
  return parts.map((part, place) => (
    <table>
      {headed && <ColumnHeadings kit={kit} corner={place === 0 && corner} />}
      <tbody>{part.map((line) => (typeof line === "number" ? boxLine(line) : sumLine(line)))}</tbody>
    </table>
  ));
}

export function shapeOf({ layout: { columns, rows } }: Kit) {
  return {
    "data-columns": columns.length,
    "data-narrow": columns.length > NARROW_PAST || undefined,
    "data-tall": (columns.length > 1 && rows.length > LONG_SHEET) || undefined,
    "data-long": (columns.length === 1 && rows.length > LONG_SHEET) || undefined,
  };
}

export function Sheet(props: SheetProps) {
  const { kit, title, sums } = props;
  return (
    <div class="sheet" {...shapeOf(kit)}>
      {title !== undefined && (
        <div class="sheet-title">
          <span class="name">{title}</span> <b class="total">{sums && number(sums.total)}</b>
        </div>
      )}
      <SheetLines {...props} />
    </div>
  );
}
