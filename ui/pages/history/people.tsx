/** Whose phone this is, and the players' names: two can be merged, and separated again. */

import { useMemo, useState } from "preact/hooks";
import { fold } from "../../engine/rules/text.js";
import { playerName } from "../../engine/table/checks.js";
import { ask } from "../../lib/dialog.tsx";
import type { Game } from "../../lib/history/games.ts";
import { _, ngettext } from "../../lib/i18n.ts";
import { NameField } from "../../lib/names/field.tsx";
import { askWhosePhone } from "../../lib/names/owner.tsx";
import { type Player, playersOf } from "../../lib/names/queries.tsx";
import { mergeNames, merges, ownName, personOf, separateName } from "../../lib/names/state.ts";
import { Refusal } from "../../lib/refusals.ts";
import { Problem, Task } from "../../lib/task.tsx";

function MergeForm({
  player,
  players,
  onDone,
}: {
  player: Player;
  players: Player[];
  onDone: (done: true) => void;
}) {
  const [typed, setTyped] = useState("");
  const task = useMemo(() => new Task(), []);
  const strangers = players.filter(({ name }) => !player.met.has(fold(name))).map(({ name }) => name);
  function merge() {
    const name = playerName(typed);
    const { key } = personOf.value(name);
    if (key !== fold(player.name) && player.met.has(key)) {
      const names = { one: player.name, other: name };
      throw new Refusal(
        "two_people",
        _("{one} and {other} have played together, so they are two people.", names),
      );
    }
    mergeNames(player.name, name);
    onDone(true);
  }
  return (
    <form class="stack" onSubmit={task.submitting(merge)}>
      <p>
        {_(
          "Choose the player that she really is, or type her right name. You can separate the two names again.",
        )}
      </p>
      <NameField label={_("Name")} required value={typed} onChange={setTyped} known={strangers} />
      <Problem of={task} />
      <button type="submit" class="button primary">
        {_("Apply")}
      </button>
    </form>
  );
}

function PlayerLine({ player, players }: { player: Player; players: Player[] }) {
  const { name, games } = player;
  const otherNames = merges.value.filter(
    (merge) => merge.into && fold(merge.name) !== fold(name) && personOf.value(merge.name).key === fold(name),
  );
  const mend = () =>
    ask<true>("merge", name, (done) => <MergeForm player={player} players={players} onDone={done} />);
  return (
    <li data-name={name}>
      <div class="person">
        <div>
          <b class="name">{name}</b>
          <small>{ngettext("{n} game", "{n} games", games)}</small>
        </div>
        <button type="button" class="button merge" onClick={mend}>
          {_("Merge or rename")}
        </button>
      </div>
      {otherNames.map((other) => (
        <div key={other.name} class="person other-name">
          <small class="name">{_("also “{name}”", { name: other.name })}</small>
          <button type="button" class="button separate" onClick={() => separateName(other.name)}>
            {_("Separate")}
          </button>
        </div>
      ))}
    </li>
  );
}

function Players({ games }: { games: Game[] }) {
  const players = useMemo(() => playersOf(games), [games]);
  return (
    <ul class="plain">
      {players.map((player) => (
        <PlayerLine key={player.name} player={player} players={players} />
      ))}
    </ul>
  );
}

export function People({ games }: { games: Game[] }) {
  const [isOpen, setOpen] = useState(false);
  const name = ownName();
  return (
    <section id="people" class="card">
      <div class="person">
        <p id="owner">{name ? _("This phone is {name}'s.", { name }) : _("Whose phone is this?")}</p>
        <button id="choose-owner" type="button" class="button" onClick={() => askWhosePhone()}>
          {name ? _("Change") : _("Answer")}
        </button>
      </div>
      {games.length > 0 && (
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{_("The players' names")}</summary>
          {isOpen && <Players games={games} />}
        </details>
      )}
    </section>
  );
}
