/** The lobby: invite, join, reorder, remove and start. */

import { useMemo, useRef, useState } from "preact/hooks";
import { BOT_LEVELS } from "../../../engine/table/settings.js";
import { _, botName } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { NameField } from "../../../lib/names/field.tsx";
import { ownName, setOwnName } from "../../../lib/names/state.ts";
import { Problem, Task } from "../../../lib/task.tsx";
import { RulesButton, settingsInWords } from "../agreed.tsx";
import { Welcome } from "../club/welcome.tsx";
import { flag } from "../drawing.tsx";
import type { ServerLink } from "../link/server.ts";
import { BotFace } from "../play/bot-face.tsx";
import { Notice } from "../play/notice.tsx";
import { Evening } from "../sharing/evening.tsx";
import { isTimedRace, type Seat } from "../state.ts";
import { table } from "../table.ts";
import { InvitationCard } from "./invitation.tsx";
import { changeTerms } from "./terms.tsx";

function roleOf(seat: Seat) {
  if (seat.bot) return _("bot");
  if (table.owns(seat)) return _("on this screen");
  return seat.absent ? _("does not answer") : seat.host && _("host");
}

function SeatLine({ seat, index }: { seat: Seat; index: number }) {
  const { name } = seat;
  function moveUp() {
    const order = [...table.state.seats.keys()];
    order.splice(index - 1, 2, index, index - 1);
    table.send("reorder", null, { order });
  }
  const remove = () => table.send("remove", seat);
  return (
    <li>
      <span class="name">
        {name} <small>{roleOf(seat)}</small>
      </span>
      {table.may("reorder") && index > 0 && (
        <button
          type="button"
          class="button quiet"
          aria-label={_("Move {name} up", { name })}
          onClick={moveUp}
        >
          <Icon name="up" />
        </button>
      )}
      {table.may("remove", seat) && (
        <button type="button" class="button quiet" aria-label={_("Remove {name}", { name })} onClick={remove}>
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}

function JoinForm({ server }: { server: ServerLink }) {
  const seated = table.mine.length > 0;
  const [name, setName] = useState(seated ? "" : ownName());
  const task = useMemo(() => new Task(), []);
  const field = useRef<HTMLInputElement>(null);
  /** A token has just come, and has yet to be told its seat. */
  const justJoined = useRef(false);
  justJoined.current &&= !seated;

  async function join() {
    await server.join(name, seated);
    justJoined.current = !table.mine.length;
    if (!seated && !ownName()) setOwnName(name.trim());
    setName("");
    field.current?.blur();
  }

  const label = seated ? _("Who shares this screen?") : _("Your first name");
  return (
    <>
      {!seated && server.token && !table.you.asking && !justJoined.current && !task.busy.value && (
        <p id="removed" class="notice" role="alert">
          {_("You no longer have a seat at this table. You can join again.")}
        </p>
      )}
      <form id="join-form" hidden={seated && isTimedRace(table.state)} onSubmit={task.submitting(join)}>
        <NameField
          name="name"
          required
          enterkeyhint="go"
          placeholder={label}
          label={label}
          value={name}
          taken={table.state.seats.map((seat) => seat.name)}
          inputRef={field}
          onChange={setName}
        />
        <button type="submit" class={seated ? "button" : "button primary"}>
          {seated ? _("Add") : _("Join")}
        </button>
      </form>
      <Problem of={task} />
    </>
  );
}

function AddBot({ server }: { server: ServerLink }) {
  return (
    <details id="add-bot">
      <summary>{_("Add a bot")}</summary>
      <div class="row">
        {BOT_LEVELS.map((level) => (
          <button type="button" class="button" value={level} onClick={() => server.addBot(level)}>
            <BotFace level={level} />
            {botName(level)}
          </button>
        ))}
      </div>
    </details>
  );
}

function Starting() {
  const { seats } = table.state;
  const host = seats.find((seat) => seat.host);
  return (
    <div id="starting">
      {host?.absent && !table.owns(host) && (
        <p id="stand-in" class="notice" role="status">
          {_("{name}’s phone does not answer. You can start the game.", { name: host.name })}
        </p>
      )}
      {/* On a phone the QR code pushes the list out of sight. */}
      <p id="seated" aria-hidden="true" hidden={seats.length < 2}>
        {seats.map(({ name }) => name).join(", ")}
      </p>
      <button id="start" type="button" class="button primary large" onClick={() => table.send("start")}>
        {seats.length > 1 ? _("Start with {n} players", { n: seats.length }) : _("Start")}
      </button>
    </div>
  );
}

export function Lobby() {
  const { state, link } = table;
  const server = link.id ? link.server : null;
  const [seated, hosting] = [table.mine.length > 0, table.may("start")];
  return (
    <div id="lobby" class="page medium" data-hosting={flag(hosting)} data-inviting={flag(server && seated)}>
      {server && table.state.knocks.length > 0 && (seated || table.you.asking) && <Notice server={server} />}
      <section class="card">
        <h2>{_("At the table")}</h2>
        <ol id="seats" class="plain">
          {state.seats.map((seat, index) => (
            <SeatLine key={seat.player} seat={seat} index={index} />
          ))}
        </ol>
        {server && <JoinForm server={server} />}
        {table.may("draw") && (
          <button id="draw" type="button" class="button" onClick={() => table.send("draw")}>
            <Icon name="any" />
            {_("Draw who starts")}
          </button>
        )}
        {server && table.may("add_bot") && <AddBot server={server} />}
        <p id="waiting" class="muted" hidden={hosting || (Boolean(server) && !seated)}>
          {_("Waiting for the host to start…")}
        </p>
      </section>
      {server && seated && <InvitationCard server={server} />}
      <Welcome />
      <section id="agreed" class="card">
        <div class="row spread">
          <h2>{table.kit.words.title}</h2>
          <RulesButton quiet />
        </div>
        <p class="muted settings">{settingsInWords(state)}</p>
        {server && table.may("configure") && (
          <button id="change-terms" type="button" class="button" onClick={() => changeTerms(server)}>
            {_("Change the rules or the clock")}
          </button>
        )}
      </section>
      {state.evening.round > 1 && (
        <section class="card">
          <Evening />
        </section>
      )}
      {hosting && <Starting />}
    </div>
  );
}
