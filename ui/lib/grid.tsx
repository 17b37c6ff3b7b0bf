/** The family's sheet, for one-column rules: the labels once, and a column for each player. */

import type { ComponentChildren } from "preact";
import { _ } from "./i18n.ts";
import type { Kit } from "./kit.ts";
import { RowHeading, SheetLines, type SheetProps, SumHeading } from "./sheet.tsx";

/** With more players than this, a phone's cells have no room for words. */
const CROWDED_PAST = 2;

interface FrameProps {
  kit: Kit;
  count: number;
  /** One element, with a child for each player. */
  heads: ComponentChildren;
  corner?: ComponentChildren;
  /** Each player's `.sheet`, with unlabelled lines. */
  children: ComponentChildren;
}

/** In an element that scrolls, the labels and the names stay put. */
export function GridFrame({ kit, count, heads, corner, children }: FrameProps) {
  return (
    <div
      class="score-grid"
      style={{ "--players": String(count) }}
      data-crowded={count > CROWDED_PAST || undefined}
    >
      <div class="corner">{corner}</div>
      {heads}
      <div class="labels" aria-hidden="true">
        <table>
          <tbody>
            {kit.layout.parts.flat().map((line) =>
              typeof line === "number" ? (
                <tr class="boxes">
                  <RowHeading kit={kit} row={line} />
                </tr>
              ) : (
                <tr class={`sums ${line}`}>
                  <SumHeading kit={kit} part={line} />
                </tr>
              ),
            )}
          </tbody>
        </table>
      </div>
      {children}
    </div>
  );
}

export function Grid({
  kit,
  players,
}: {
  kit: Kit;
  players: ({ name: string } & Omit<SheetProps, "kit">)[];
}) {
  const heads = (
    <div class="heads" aria-hidden="true">
      {players.map(({ name }) => (
        <span class="name">{name}</span>
      ))}
    </div>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section class="scroll" tabIndex={0} aria-label={_("Score sheets")}>
      <GridFrame kit={kit} count={players.length} heads={heads}>
        {players.map(({ name, ...filled }) => (
          // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form.
          <div class="sheet" role="group" aria-label={name}>
            <SheetLines kit={kit} {...filled} unlabelled />
          </div>
        ))}
      </GridFrame>
    </section>
  );
}
