/** What the menu offers to do to the table, and to each seat. */

import { _ } from "../../../lib/i18n.ts";
import type { IconName } from "../../../lib/icon.tsx";
import { noteRename } from "../../../lib/names/state.ts";
import { askName, confirm, prompt } from "../dialogs.tsx";
import type { ServerLink } from "../link/server.ts";
import { LinkToShare } from "../link-to-share.tsx";
import { isTimedRace, type Seat } from "../state.ts";
import { table } from "../table.ts";

export interface Control {
  label: string;
  run: () => unknown;
  icon?: IconName;
  risky?: boolean;
}

function askingFirst(label: string, warning: string, action: () => unknown): Control {
  return { label, run: () => confirm(label, warning, action) };
}

async function showSeatLink(server: ServerLink, seat: Seat) {
  const when_used = table.owns(seat);
  const { link, qr, token } = await server.handOver(table.numberOf(seat), { when_used });
  prompt(
    seat.name,
    <>
      <p>
        {_("Open this link on the phone that will play for {name}.", { name: seat.name })}{" "}
        {when_used && _("Until then, this phone keeps the seat.")}
      </p>
      <LinkToShare link={link ?? `${location.origin}/g/${server.id}#token=${token}`} qr={qr} />
    </>,
  );
}

function rename(seat: Seat) {
  askName(_("Correct the name"), _("Apply"), seat.name, async (name) => {
    const refusal = await table.link.command({
      do: "rename",
      seat: table.numberOf(seat),
      player: seat.player,
      name,
    });
    if (refusal) throw refusal;
    noteRename(seat.name, name);
  });
}

export function seatControls(seat: Seat): Control[] {
  const { server } = table.link;
  const { name } = seat;
  const own = table.owns(seat);
  const may = (verb: string) => table.may(verb, seat);
  const loses = _("The phone that now plays for {name} will lose the seat.", { name });
  const leaves = _("{name} will be out of this game for good. The others play on.", { name });
  const showLink = () => server && showSeatLink(server, seat);
  const take = () => server?.handOver(table.numberOf(seat), { keep: true });
  const leave = askingFirst(own ? _("Leave the game") : _("Retire"), leaves, () => table.send("leave", seat));
  const takeable = may("handover") && !own;
  return [
    may("back") && { label: _("I'm back"), run: () => table.send("back", seat) },
    may("break") && { label: _("Break"), run: () => table.send("break", seat) },
    may("rename") && { label: _("Correct the name"), run: () => rename(seat) },
    may("change_phone") && { label: _("Change phones"), run: showLink },
    takeable && askingFirst(_("Change phones"), loses, showLink),
    takeable && !isTimedRace(table.state) && askingFirst(_("Play on this screen"), loses, take),
    may("leave") && { ...leave, risky: true },
  ].filter((control) => control !== false);
}

async function addLatecomer(server: ServerLink | null) {
  const add = (name: string) => table.link.command({ do: "add_player", name });
  const here = () => askName(_("Someone on this phone"), _("Add"), "", add);
  if (!server) return here();
  const { link, qr } = await server.invitation();
  prompt(
    _("Add a player"),
    <>
      <p>{_("With this link a latecomer asks for a seat, then catches up.")}</p>
      <LinkToShare link={link ?? `${location.origin}/g/${server.id}`} qr={qr} />
      <button type="button" class="button" hidden={isTimedRace(table.state)} onClick={here}>
        {_("Someone on this phone")}
      </button>
    </>,
  );
}

export function tableControls() {
  const { server } = table.link;
  const warning = table.state.seed
    ? _("You can play these dice again, but only your first try counts.")
    : _("The game will stop for everyone, and count in no statistic.");
  const abandon = askingFirst(_("Abandon"), warning, () => table.send("abandon"));
  const hasRoom = table.may("add_player") && Boolean(server || !isTimedRace(table.state));
  const controls: (Control | false)[] = [
    table.may("resume") && { label: _("Resume"), run: () => table.send("resume") },
    table.may("pause") && { label: _("Pause the table"), icon: "pause", run: () => table.send("pause") },
    hasRoom && { label: _("Add a player"), icon: "plus", run: () => addLatecomer(server) },
    table.may("abandon") && { ...abandon, icon: "trash", risky: true },
  ];
  return controls.filter((control) => control !== false);
}
