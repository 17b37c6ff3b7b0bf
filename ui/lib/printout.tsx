/** Print sheets through the browser's own dialog. styles/printing.css lays them out. */

import { type ComponentChildren, type ComponentProps, render } from "preact";
import { Grid } from "./grid.tsx";
import type { Kit } from "./kit.ts";
import { RulesText } from "./rules-text.tsx";
import { Sheet } from "./sheet.tsx";

/** What both A4 and Letter leave for sheets, under the title. */
const HEIGHT_MM = 240;
const SUMMARY_MM = 70;
const GAP_MM = 5;
const LEAST_LINE_MM = 5;
const FEWEST_COLUMNS = 6;

const printout = Object.assign(document.createElement("div"), { id: "printout" });

/** How many sheets go across a page, and down it. */
function sheetsOnPage({ layout }: Kit, summary: boolean) {
  const room = HEIGHT_MM - (summary ? SUMMARY_MM : 0);
  const across = [1, 3, 2, 2][layout.columns.length - 1] ?? 1;
  const down = Math.max(1, Math.floor(room / (LEAST_LINE_MM * (layout.parts.flat().length + 3))));
  return { across, down, heightMm: (room - GAP_MM * (down - 1)) / down };
}

/** With `summary`, each page ends with the rules. */
export function printSheets(kit: Kit, sheets: ComponentChildren[], summary = false) {
  const { across, down, heightMm } = sheetsOnPage(kit, summary);
  const each = across * down;
  const leaves = Array.from({ length: Math.ceil(sheets.length / each) }, (_hole, page) => (
    <div class="leaf" style={{ "--across": across, "--height": `${heightMm}mm` }}>
      <h2>{kit.words.title}</h2>
      {sheets.slice(page * each, (page + 1) * each)}
      {summary && (
        <div class="summary">
          <RulesText kit={kit} heading="h3" />
        </div>
      )}
    </div>
  ));
  render(leaves, printout);
  document.body.append(printout);
  document.body.classList.add("printing");
  print();
}

/** Under rules of one column, they are one grid. */
export function sheetsOf(kit: Kit, players: ComponentProps<typeof Grid>["players"]) {
  if (kit.layout.columns.length === 1) return [<Grid kit={kit} players={players} />];
  return players.map(({ name, ...filled }) => <Sheet kit={kit} title={name} {...filled} />);
}

export function printBlankSheets(kit: Kit, names: string[], pages: number, summary: boolean) {
  const { across, down } = sheetsOnPage(kit, summary);
  const each = across * down;
  const isGrid = kit.layout.columns.length === 1;
  // Each player has her place on each page, or on each run of pages if one is too small for them all.
  const length = isGrid
    ? Math.max(FEWEST_COLUMNS, names.length)
    : Math.ceil((names.length || 1) / each) * each;
  const game = sheetsOf(
    kit,
    Array.from({ length }, (_hole, place) => ({ name: names[place] ?? "" })),
  );
  printSheets(kit, Array.from({ length: isGrid ? pages * each : pages }, () => game).flat(), summary);
}
