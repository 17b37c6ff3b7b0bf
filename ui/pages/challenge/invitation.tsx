/** A friend's challenge. Her sheet stays hidden until the reader has her own. */

import { useMemo, useState } from "preact/hooks";
import { fold } from "../../engine/rules/text.js";
import { playerName } from "../../engine/table/checks.js";
import type { Game as Played } from "../../engine/table/game.js";
import { fragmentOf } from "../../engine/table/links.js";
import type { Challenge } from "../../lib/challenge/days.ts";
import { notesOn } from "../../lib/challenge/notes.ts";
import { adoptTry, tryAt } from "../../lib/challenge/start.ts";
import { points, titleOf } from "../../lib/challenge/words.ts";
import { ApartNotice } from "../../lib/evening/apart.tsx";
import type { Game } from "../../lib/history/games.ts";
import { _, ngettext } from "../../lib/i18n.ts";
import { NameField } from "../../lib/names/field.tsx";
import { ownName, presentName, setOwnName } from "../../lib/names/state.ts";
import { theStore } from "../../lib/phone-games.ts";
import { Problem, Task } from "../../lib/task.tsx";

export interface Invited {
  challenge: Challenge;
  theirs: Played;
  rulesTitle: string;
  /** Her own try, which is not finished. */
  hers?: Game;
}

export function Invitation({ challenge, theirs, rulesTitle, hers }: Invited) {
  const { rules, retry, seats } = theirs.table;
  const sender = presentName(seats[0].name);
  const [typed, setTyped] = useState(ownName);
  const task = useMemo(() => new Task(), []);
  const isUnderWay = hers?.status === "playing";
  const isSpent = hers ? !isUnderWay || hers.challenge?.retry : notesOn(challenge).tried;
  const mayBeHers = !hers && (!ownName() || fold(ownName()) === fold(sender));

  async function accept() {
    const name = typed.trim() && playerName(typed);
    if (name && !ownName()) setOwnName(name);
    const address = await tryAt(challenge, name);
    // Where nothing can be stored, her friend's game comes along in the address.
    const friend = `${address.includes("#") ? "&" : "#"}friend=${fragmentOf(theirs)}`;
    location.replace((await theStore()).outlivesPage ? address : address + friend);
  }
  async function adopt() {
    location.replace(await adoptTry(theirs));
  }

  return (
    <form id="invitation" class="card" onSubmit={task.submitting(accept)}>
      <div class="centered stack">
        <h2>{_("{name} challenges you!", { name: sender })}</h2>
        <p id="to-beat">
          <b>{points(seats[0].position.sheet.total)}</b> {retry && <small>{_("not a first try")}</small>}
        </p>
        <p id="terms" class="muted">
          {titleOf(challenge)}
          <br />
          {`${rulesTitle} · ${ngettext("{n} turn", "{n} turns", rules.boxes.length)}`}
        </p>
      </div>
      <p>{_("You get the same dice. At the end, you will see both sheets side by side.")}</p>
      {!isUnderWay && (
        <div class="field">
          <label for="own-name">{_("Your first name")}</label>
          <NameField id="own-name" value={typed} onChange={setTyped} taken={[sender]} />
        </div>
      )}
      {isSpent && (
        <p id="spent" class="notice">
          {_("This phone has already tried these dice, so this try will not count.")}
        </p>
      )}
      <ApartNotice />
      <Problem of={task} />
      <button id="accept" type="submit" class="button primary large">
        {isUnderWay ? _("Resume") : _("Take up the challenge")}
      </button>
      {mayBeHers && (
        <button id="adopt" type="button" class="button quiet" onClick={() => task.run(adopt)}>
          {_("I am {name}, and played this in another browser", { name: sender })}
        </button>
      )}
    </form>
  );
}
