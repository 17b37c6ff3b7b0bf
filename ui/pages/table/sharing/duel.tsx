/** Two sheets side by side, box by box: on a phone there is no room for two whole ones. */

import { useState } from "preact/hooks";
import type { Sheet as ScoredSheet } from "../../../engine/rules/sheet.js";
import { _, number } from "../../../lib/i18n.ts";
import type { Kit } from "../../../lib/kit.ts";
import { Sheet } from "../../../lib/sheet.tsx";

export interface Entrant {
  name: string;
  sheet: ScoredSheet;
  retry: boolean;
}

/** 1 if her box is the better, -1 if it is the worse. */
export function outcome(kit: Kit, box: string, her: Entrant, rival: Entrant) {
  const lead = Math.sign(her.sheet.get(box) - rival.sheet.get(box));
  return kit.row(box).difference === "minus" ? -lead : lead;
}

function Pair({ hers, theirs, lead = 0 }: { hers: number | null; theirs: number | null; lead?: number }) {
  return (
    <>
      <span class="hers" data-ahead={lead > 0 || undefined}>
        {hers !== null && number(hers)}
      </span>{" "}
      <span class="theirs" data-ahead={lead < 0 || undefined}>
        {theirs !== null && number(theirs)}
      </span>
    </>
  );
}

export function Duel({ kit, her, rivals }: { kit: Kit; her: Entrant; rivals: Entrant[] }) {
  const [chosen, setChosen] = useState(0);
  const rival = rivals[chosen] ?? rivals.at(0);
  if (!rival) return null;
  const side = ({ name, sheet }: Entrant, whose: string) => (
    <div class={whose}>
      <span class="name">{name}</span> {number(sheet.total)}
    </div>
  );
  return (
    <section id="duel" class="card duel">
      <h3>{_("Side by side")}</h3>
      {rivals.length > 1 && (
        <select
          aria-label={_("Against")}
          value={chosen}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        >
          {rivals.map(({ name, sheet }, place) => (
            <option value={place}>{`${name} · ${number(sheet.total)}`}</option>
          ))}
        </select>
      )}
      <div class="sides">
        {side(her, "hers")}
        {side(rival, "theirs")}
      </div>
      <Sheet
        kit={kit}
        drawBox={({ name }) => (
          <Pair
            hers={her.sheet.get(name)}
            theirs={rival.sheet.get(name)}
            lead={outcome(kit, name, her, rival)}
          />
        )}
        drawSum={(column, part) => (
          <Pair hers={her.sheet.columns[column][part]} theirs={rival.sheet.columns[column][part]} />
        )}
      />
    </section>
  );
}
