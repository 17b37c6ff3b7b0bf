/** Entering the dice and the throw, by taps or with the keys 1 to 6. */

import type { Ref } from "preact";
import { useEffect } from "preact/hooks";
import { FACES, POSITIONS } from "../../engine/rules/dice.js";
import { boxName } from "../../lib/box-names.ts";
import { DICE } from "../../lib/coach/moves.ts";
import { Die } from "../../lib/dice.tsx";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import type { Kit } from "../../lib/kit.ts";
import type { Notebook } from "./notebook.ts";

function addDie(notebook: Notebook, face: number) {
  const { dice } = notebook.now;
  if (dice.length < DICE) notebook.change({ dice: [...dice, face] });
}

function removeDie(notebook: Notebook, place: number) {
  const { dice } = notebook.now;
  if (dice[place]) notebook.change({ dice: dice.filter((_face, other) => other !== place) });
}

function useKeys(notebook: Notebook) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isElsewhere = document.activeElement?.closest("dialog, select, input[type=number]");
      if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
      // A French keyboard's top row gives digits only with Shift, so the key's place counts too.
      const digit = /^([1-6])$/.exec(event.key) ?? /^Digit([1-6])$/.exec(event.code);
      if (digit) addDie(notebook, Number(digit[1]));
      else if (event.key === "Backspace") removeDie(notebook, notebook.now.dice.length - 1);
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [notebook]);
}

interface Props {
  kit: Kit;
  notebook: Notebook;
}

function AnnouncedBox({ kit, notebook }: Props) {
  const { boxes, columns } = kit.layout;
  const { sheet, announced } = notebook.now;
  const open = boxes.filter(({ name, column }) => columns[column].announce && !(name in sheet));
  if (!open.length) return null;
  return (
    <label id="announced" class="row spread">
      {_("Announced box")}
      <select
        value={announced ?? ""}
        onChange={(event) => notebook.change({ announced: event.currentTarget.value || null })}
      >
        <option value="">{_("No announcement")}</option>
        {open.map(({ name }) => (
          <option value={name}>{boxName(kit, name)}</option>
        ))}
      </select>
    </label>
  );
}

export function Entry({ kit, notebook, firstFace }: Props & { firstFace: Ref<HTMLButtonElement> }) {
  useKeys(notebook);
  const { dice, throw: throws, sec } = notebook.now;
  const mayBeSec =
    throws > 1 && kit.layout.sec === "all_five" && kit.layout.boxes.some((box) => box.needs_sec);
  return (
    <div id="entry">
      <fieldset id="throw" class="segments">
        <legend class="visually-hidden">{_("Throws made")}</legend>
        {[_("1st throw"), _("2nd"), _("3rd")].map((label, index) => (
          <label>
            <input
              type="radio"
              name="throw"
              checked={throws === index + 1}
              onChange={() => notebook.change({ throw: index + 1 })}
            />
            <span>{label}</span>
          </label>
        ))}
      </fieldset>
      <button
        id="undo"
        class="button quiet"
        type="button"
        title={_("Undo")}
        aria-label={_("Undo")}
        disabled={!notebook.canUndo}
        onClick={() => notebook.undo()}
      >
        <Icon name="undo" />
      </button>
      <fieldset id="slots" class="felt" aria-label={_("Your dice")}>
        {POSITIONS.map((place) => (
          <button
            type="button"
            disabled={!dice[place]}
            aria-label={dice[place] ? _("Take back the {face}", { face: dice[place] }) : _("No die yet")}
            onClick={() => removeDie(notebook, place)}
          >
            <Die face={dice[place]} />
          </button>
        ))}
      </fieldset>
      <fieldset id="faces" data-repeats aria-label={_("Add a die")}>
        {FACES.map((face) => (
          <button
            ref={face === 1 ? firstFace : undefined}
            class="button"
            type="button"
            value={face}
            aria-label={String(face)}
            // Disabling the key under the focus would lose a keyboard user's place.
            aria-disabled={dice.length === DICE}
            onClick={() => addDie(notebook, face)}
          >
            <Die face={face} />
          </button>
        ))}
      </fieldset>
      {mayBeSec && (
        <label id="sec" class="check">
          <input type="checkbox" checked={sec} onChange={() => notebook.change({ sec: !sec })} />
          {_("All five dice were thrown again")}
        </label>
      )}
      <AnnouncedBox kit={kit} notebook={notebook} />
    </div>
  );
}
