/** The sheet, and the pad that fills any of its boxes. */

import { useState } from "preact/hooks";
import { boxName } from "../../lib/box-names.ts";
import { describeWrite } from "../../lib/coach/move-words.tsx";
import { Dialog } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import { Sheet } from "../../lib/sheet.tsx";
import type { Option } from "../../solver/types.js";
import type { Judged } from "./judging.ts";
import { NEW_TURN, type Notebook } from "./notebook.ts";

interface Props {
  kit: Kit;
  notebook: Notebook;
  judged: Judged;
  best?: Option;
  /** End the turn with the dice in hand. */
  onWrite: (box: string, points: number) => void;
}

/** Only its first button ends the turn. The keys copy points from paper. */
function Pad({ kit, notebook, judged, onWrite, box, onClose }: Props & { box: string; onClose: () => void }) {
  const written = notebook.now.sheet[box];
  const offered = judged.turn?.legal[box];
  const closing = (action: () => void) => () => {
    onClose();
    action();
  };
  return (
    <Dialog id="pad" title={boxName(kit, box)} onClose={onClose}>
      {offered !== undefined && (
        <>
          <button
            id="write-dice"
            class="button primary large"
            type="button"
            onClick={closing(() => onWrite(box, offered))}
          >
            {describeWrite(kit, box, offered)}
          </button>
          <p class="muted">{_("Or copy this box from your paper, and keep your dice:")}</p>
        </>
      )}
      <div id="keys">
        {kit.row(box).points.map((points) => (
          <button
            type="button"
            class="button"
            aria-pressed={points === written}
            onClick={closing(() => notebook.copy(box, points))}
          >
            {points}
          </button>
        ))}
      </div>
      {written !== undefined && (
        <button id="erase" class="button danger" type="button" onClick={closing(() => notebook.erase(box))}>
          {_("Empty this box")}
        </button>
      )}
    </Dialog>
  );
}

function ExtraYams({ kit, notebook }: Pick<Props, "kit" | "notebook">) {
  const { sheet } = notebook.now;
  return (
    <label id="extra-yams" class="row spread">
      {_("Number of extra Yams")}
      <select
        value={sheet.extra_yams ?? 0}
        onChange={(event) =>
          notebook.change({ sheet: { ...sheet, extra_yams: Number(event.currentTarget.value) } })
        }
      >
        {kit.layout.boxes.map((_box, count) => (
          <option value={count}>{count}</option>
        ))}
      </select>
    </label>
  );
}

export function Paper(props: Props) {
  const { kit, notebook, judged, best } = props;
  const [opened, open] = useState<string | null>(null);
  const { sheet, announced } = notebook.now;
  const legal = judged.turn?.legal ?? {};

  function drawBox({ name }: { name: string }) {
    const [written, offered]: (number | undefined)[] = [sheet[name], legal[name]];
    const points = written ?? offered;
    const [scoring, zero] = written === undefined ? ["score", "zero"] : ["written", "struck"];
    const value =
      offered === undefined ? (written ?? _("empty")) : _("would score {points}", { points: offered });
    return (
      <button
        type="button"
        class="box"
        data-box={name}
        data-state={points === undefined ? undefined : points ? scoring : zero}
        data-best={(best && "write" in best && best.write === name) || undefined}
        data-announced={announced === name || undefined}
        aria-label={`${boxName(kit, name)}, ${value}`}
        onClick={() => open(name)}
      >
        {points}
      </button>
    );
  }

  function restart() {
    notebook.change({ sheet: {}, target: null, ...NEW_TURN });
    scrollTo(0, 0);
  }

  return (
    <section id="paper" class="stack" aria-label={_("Your sheet")}>
      <Sheet kit={kit} title={_("Your sheet")} sums={judged.sheet} drawBox={drawBox} />
      {kit.layout.extra_yam > 0 && <ExtraYams kit={kit} notebook={notebook} />}
      <p class="muted">{_("Game already under way? Tap each written box to copy its points.")}</p>
      <button id="restart" class="button" type="button" onClick={restart}>
        {_("New sheet")}
      </button>
      {opened && <Pad {...props} box={opened} onClose={() => open(null)} />}
    </section>
  );
}
