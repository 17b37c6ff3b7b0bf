/** The menu: preferences, the TV link, and the controls of the host and of each player. */

import { DoorButton } from "../../../lib/door.tsx";
import { LanguageSwitch } from "../../../lib/frame.tsx";
import { _ } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { pageAddress } from "../../../lib/places.ts";
import { Segments } from "../../../lib/segments.tsx";
import { RulesButton } from "../agreed.tsx";
import { TutorSwitch } from "../coach/tutor-switch.tsx";
import { closeDialog, prompt } from "../dialogs.tsx";
import type { ServerLink } from "../link/server.ts";
import { LinkToShare } from "../link-to-share.tsx";
import { Pace } from "../pace.tsx";
import { situation } from "../play/tabs.tsx";
import { type Preference, prefer, wants } from "../screen.ts";
import { Evening } from "../sharing/evening.tsx";
import type { Seat } from "../state.ts";
import { table } from "../table.ts";
import { type Control, seatControls, tableControls } from "./controls.tsx";

/** In milliseconds a move. */
const BOT_PACES = { slow: "1500", usual: "700", quick: "250", instant: "0" };

async function showTvLink(server: ServerLink) {
  const { watch_link, watch_qr } = await server.invitation();
  prompt(
    _("TV view"),
    <>
      <p>{_("This link shows every sheet, and cannot play.")}</p>
      <LinkToShare link={watch_link ?? `${location.origin}/w/${table.state.watch}`} qr={watch_qr} />
    </>,
  );
}

/** A server's clock would run on while she reads, so she goes on a break first. */
async function openManual(event: MouseEvent) {
  if (!table.link.server || !table.state.settings.clock_s) return;
  event.preventDefault();
  for (const seat of table.mine) if (table.may("break", seat)) await table.send("break", seat);
  location.assign(pageAddress("help"));
}

function controlButton({ label, run, icon, risky }: Control) {
  function act() {
    closeDialog();
    run();
  }
  return (
    <button key={label} type="button" class={risky ? "button quiet danger" : "button quiet"} onClick={act}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

function SeatControls({ seat }: { seat: Seat }) {
  const controls = seatControls(seat);
  if (!controls.length) return null;
  return (
    <details aria-label={seat.name}>
      <summary class="name">
        {seat.name} <small>{situation(seat)}</small>
      </summary>
      {controls.map(controlButton)}
    </details>
  );
}

function BotPace() {
  return (
    <div id="bot-pace">
      <Segments
        name="pace"
        legend={_("The bots’ pace")}
        choices={[
          [BOT_PACES.slow, _("Slow")],
          [BOT_PACES.usual, _("Usual")],
          [BOT_PACES.quick, _("Quick")],
          [BOT_PACES.instant, _("Instant")],
        ]}
        value={String(table.state.bot_pace_ms ?? BOT_PACES.usual)}
        onChange={(pace) => table.send("pace", null, { pace_ms: Number(pace) })}
      />
    </div>
  );
}

function Switch({ name, label }: { name: Preference; label: string }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} checked={wants(name)} onChange={() => prefer(name, !wants(name))} />
      {label}
    </label>
  );
}

export function Menu() {
  const { server } = table.link;
  return (
    <>
      <div id="shortcuts">
        <RulesButton />
        <a class="button" href={pageAddress("help")} onClick={openManual}>
          <Icon name="help" />
          {_("Help")}
        </a>
        {server?.id && (
          <button id="show-tv" type="button" class="button" onClick={() => showTvLink(server)}>
            <Icon name="screen" />
            {_("TV view")}
          </button>
        )}
        <a class="button" href={pageAddress("")}>
          <Icon name="home" />
          {_("Home")}
        </a>
        <LanguageSwitch class="button" />
      </div>
      <div id="preferences">
        <Switch name="large_text" label={_("Large text")} />
        <Switch name="sound" label={_("Sound")} />
        <Switch name="vibration" label={_("Vibration")} />
        <Switch name="charms" label={_("Gri-gris")} />
      </div>
      <TutorSwitch />
      {table.may("pace") && <BotPace />}
      <div id="controls">
        {table.state.seats.map((seat) => (
          <SeatControls key={seat.player} seat={seat} />
        ))}
        {tableControls().map(controlButton)}
      </div>
      <Evening />
      <Pace />
      <DoorButton />
    </>
  );
}
