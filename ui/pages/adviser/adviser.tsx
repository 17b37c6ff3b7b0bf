/** After each change, add up the sheet and ask what to do with the dice. */

import { useEffect, useMemo, useRef } from "preact/hooks";
import { DICE } from "../../lib/coach/moves.ts";
import { _, ngettext, number } from "../../lib/i18n.ts";
import type { Kit } from "../../lib/kit.ts";
import { ignoreRefusal } from "../../lib/refusals.ts";
import { thinkerOf } from "../../lib/thinking.ts";
import { toast } from "../../lib/toast.tsx";
import type { Option } from "../../solver/types.js";
import { Entry } from "./entry.tsx";
import { type Judged, judge, useAdvice } from "./judging.ts";
import type { Notebook } from "./notebook.ts";
import { Options } from "./options.tsx";
import { Paper } from "./paper.tsx";

function instruction({ sheet, entered }: Judged, isAdvised: boolean) {
  const missing = DICE - entered.dice.length;
  if (sheet?.finished) return _("The sheet is full: {total} points.", { total: number(sheet.total) });
  if (missing === DICE) return _("Tap the five dice that you threw.");
  if (missing) return ngettext("Tap {n} more die.", "Tap {n} more dice.", missing);
  return isAdvised ? _("Tap the choice that you make.") : _("The queen is thinking…");
}

function Target({ notebook }: { notebook: Notebook }) {
  const { target } = notebook.now;
  function change({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    if (field.reportValidity()) notebook.change({ target: field.value ? field.valueAsNumber : null });
  }
  // Drawn afresh only when the target changes, so that advice arriving does not erase what she is typing.
  const field = useMemo(
    () => (
      <input
        type="number"
        inputMode="numeric"
        min={-9999}
        max={99999}
        enterKeyHint="done"
        placeholder={_("optional")}
        value={target ?? ""}
        onChange={change}
      />
    ),
    [notebook, target],
  );
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the field is made above.
    <label id="target">
      {_("Total to reach")} {field}
    </label>
  );
}

export function Adviser({ kit, notebook }: { kit: Kit; notebook: Notebook }) {
  const firstFace = useRef<HTMLButtonElement>(null);
  const notice = useRef<HTMLParagraphElement>(null);
  const entered = notebook.now;
  const judged = useMemo(() => judge(kit, entered), [kit, entered]);
  const advice = useAdvice(kit, judged);
  const { analysis } = advice;
  const refusal = judged.refusal ?? advice.refusal;

  useEffect(() => {
    const catchUp = () => notebook.catchUp();
    // The solver takes a moment to wake: let it do so while the first dice are being entered.
    thinkerOf(kit.data).warm().catch(ignoreRefusal);
    addEventListener("storage", catchUp);
    addEventListener("pageshow", catchUp);
    return () => {
      removeEventListener("storage", catchUp);
      removeEventListener("pageshow", catchUp);
    };
  }, [kit, notebook]);

  useEffect(() => {
    const isOutOfSight = (notice.current?.getBoundingClientRect().top ?? 0) < 0;
    if (refusal && isOutOfSight) toast(refusal.message, "error");
  }, [refusal]);

  function backToDice() {
    firstFace.current?.closest("#entry")?.scrollIntoView({ block: "nearest" });
    firstFace.current?.focus({ preventScroll: true });
  }

  function write(box: string, points: number) {
    notebook.write(box, points, Boolean(judged.turn?.extraYam));
    backToDice();
  }

  function play(option: Option) {
    if ("write" in option) return write(option.write, option.points);
    if ("announce" in option) notebook.change({ announced: option.announce });
    else notebook.change({ dice: option.keep, throw: entered.throw + 1, sec: !option.keep.length });
    backToDice();
  }

  return (
    <div id="adviser">
      <section id="turn" class="card" aria-label={_("Dice")}>
        <Entry kit={kit} notebook={notebook} firstFace={firstFace} />
        <div id="answer">
          <p id="prompt" class="muted" role="status">
            {!refusal && instruction(judged, Boolean(analysis))}
          </p>
          <p id="refusal" ref={notice} class="notice error" role="alert">
            {refusal?.message}
          </p>
          {advice.refusal && (
            <button type="button" class="button" onClick={advice.askAgain}>
              {_("Try again")}
            </button>
          )}
          {analysis && <Options kit={kit} analysis={analysis} target={entered.target} onPlay={play} />}
        </div>
        <Target notebook={notebook} />
      </section>
      <Paper kit={kit} notebook={notebook} judged={judged} best={analysis?.options[0]} onWrite={write} />
    </div>
  );
}
