/** The strip that says what holds the table up, or who waits at its door, with the way on. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { fold } from "../../../engine/rules/text.js";
import { _, listInWords } from "../../../lib/i18n.ts";
import { ownName, setOwnName } from "../../../lib/names/state.ts";
import { recallGame, rememberGame } from "../../../lib/server-games.ts";
import { toast } from "../../../lib/toast.tsx";
import { askName, confirm } from "../dialogs.tsx";
import { flag } from "../drawing.tsx";
import type { ServerLink } from "../link/server.ts";
import { table } from "../table.ts";

interface Shown {
  /** It is shortened to leave room for the rest. */
  name?: string;
  text: string;
  actions: [label: string, run: () => unknown][];
  floats?: boolean;
}

function seatless(server: ServerLink, text: string): Shown {
  if (table.you.asking)
    return { text: _("Your request is sent. Waiting for the host’s answer…"), actions: [] };
  const label = _("Ask for a seat");
  const knock = (name: string) => server.knock(name).then(() => ownName() || setOwnName(name));
  return { text, actions: [[label, () => askName(label, _("Ask"), ownName(), knock)]] };
}

function knocking(): Shown | undefined {
  const [asked] = table.state.knocks;
  if (!asked || !table.may("decline")) return;
  const answer = (verb: string, label: string): Shown["actions"] =>
    table.may(verb) ? [[label, () => table.send(verb, null, { guest: asked.player })]] : [];
  const actions = [...answer("admit", _("Accept")), ...answer("decline", _("Decline"))];
  // It may come in mid-turn, when nothing must move under her finger.
  const floats = table.status === "playing";
  const isBack = table.state.seats.some(({ name }) => fold(name) === fold(asked.name));
  const text = isBack ? _("asks for this seat on another phone.") : _("asks for a seat.");
  return { name: asked.name, text, actions, floats };
}

function waiting(): Shown | undefined {
  const { seats, active, paused, countdown_ms } = table.state;
  if (table.status !== "playing" || table.onTurn || paused || countdown_ms !== null) return;
  const missed = active.map((number) => seats[number]).find((seat) => seat.absent);
  if (missed) {
    const text = _("{name}’s phone does not answer.", { name: missed.name });
    return {
      text,
      actions: table.may("break", missed) ? [[_("Play on"), () => table.send("break", missed)]] : [],
    };
  }
  const unfinished = seats.filter((seat) => !seat.finished && !seat.left);
  if (active.length || unfinished.some((seat) => table.owns(seat))) return;
  const gone = unfinished.filter((seat) => table.may("leave", seat));
  if (!gone.length) return;
  const label = _("Finish without waiting");
  const warning = _(
    "The game ends now, with no rank for {names}. Whoever comes back can ask for a seat in the rematch.",
    { names: listInWords(gone.map(({ name }) => name)) },
  );
  const finish = async () => {
    for (const { player } of gone) await table.send("leave", table.seatOf(player));
  };
  const [{ name, absent }] = gone;
  const text = absent ? _("{name}’s phone does not answer.", { name }) : _("{name} is on a break.", { name });
  return { text, actions: [[label, () => confirm(label, warning, finish)]] };
}

/** Two may have asked for different rematches at once, so each is told which one it is. */
export function greetAtRematch() {
  if (!recallGame(table.link.id).invited) return;
  rememberGame(table.link.id, { invited: false });
  const host = table.state.seats.find((seat) => seat.host);
  if (!host || table.owns(host) || !table.mine.length) return;
  const { name } = host;
  if (table.status === "lobby") toast(_("{name} asks for a rematch with other players.", { name }));
  if (table.status === "playing")
    toast(_("{name} has started the rematch, with the same players.", { name }));
}

export function Notice({ server }: { server: ServerLink }) {
  const seated = table.mine.length > 0;
  const hasAsked = useRef(false);
  hasAsked.current = !seated && (hasAsked.current || Boolean(table.you.asking));
  useLayoutEffect(() => {
    if (seated) rememberGame(server.id, { seated });
  }, [seated]);

  function current() {
    if (!server.id || seated) return knocking() ?? waiting();
    if (hasAsked.current) return seatless(server, _("Your request for a seat was declined."));
    const moved = _("Your seat has moved to another phone.");
    return seatless(
      server,
      recallGame(server.id).seated ? moved : _("You are watching: this phone has no seat."),
    );
  }

  const shown = current();
  return (
    <div id="notice" class="notice" role="status" hidden={!shown} data-floats={flag(shown?.floats)}>
      <span>
        {shown?.name && <b class="name">{shown.name}</b>} {shown?.text}
      </span>
      {shown?.actions.map(([label, run], place) => (
        <button type="button" class={place ? "button" : "button primary"} onClick={run}>
          {label}
        </button>
      ))}
    </div>
  );
}
