/** "Whose phone is this?", asked once, when it first matters. */

import { useMemo, useState } from "preact/hooks";
import { playerName } from "../../engine/table/checks.js";
import { ask } from "../dialog.tsx";
import { UNNAMED } from "../history/games.ts";
import { _ } from "../i18n.ts";
import { Problem, Task } from "../task.tsx";
import { NameChoices, NameField } from "./field.tsx";
import { distinct, useKnownNames } from "./known.ts";
import { presentName, setOwnName } from "./state.ts";

interface Props {
  /** Offered before the names that the phone knows, such as those at this table. */
  likely?: string[];
  onAnswer?: (name: string) => void;
}

export function OwnerForm({ likely = [], onAnswer }: Props) {
  const known = distinct([...likely.map(presentName), ...useKnownNames()]).filter(
    (name) => !UNNAMED.includes(name),
  );
  const [typed, setTyped] = useState("");
  const task = useMemo(() => new Task(), []);
  function answer(name: string) {
    setOwnName(name);
    onAnswer?.(name);
  }
  return (
    <form class="owner-form stack" onSubmit={task.submitting(() => answer(playerName(typed)))}>
      <NameChoices known={known} typed={typed} onPick={answer} />
      <div class="with-button">
        <NameField
          label={_("Your first name")}
          placeholder={_("Your first name")}
          required
          value={typed}
          onChange={setTyped}
          known={known}
          choices={false}
        />
        <button type="submit" class="button">
          {_("That's me")}
        </button>
      </div>
      <Problem of={task} />
    </form>
  );
}

/** Her answer; null if she closes the question. */
export function askWhosePhone(likely?: string[]) {
  return ask<string>("whose-phone", _("Whose phone is this?"), (answer) => (
    <OwnerForm likely={likely} onAnswer={answer} />
  ));
}
