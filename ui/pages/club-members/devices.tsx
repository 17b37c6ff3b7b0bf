/** The list of devices, and what a keeper can do about each. */

import { welcome } from "../../lib/club/guests.tsx";
import { type Device, deviceName, isInside, type OwnClub } from "../../lib/club/standing.ts";
import { ask, confirmed } from "../../lib/dialog.tsx";
import { _, dateInWords } from "../../lib/i18n.ts";
import { MAX_NAME } from "../../lib/limits.ts";
import { change, refresh } from "./state.ts";

/** The hour tells a player's new phone from the one that she lost that evening. */
const day = (at: number) => dateInWords(new Date(at), { hour: "numeric", minute: "2-digit" });

function details({ name, model, played_ms, joined_ms }: Device) {
  const when = played_ms
    ? _("Last played on {date}", { date: day(played_ms) })
    : joined_ms && _("Joined on {date}, and has not played", { date: day(joined_ms) });
  return [name && model, when].filter(Boolean).join(" · ");
}

async function remove(device: Device) {
  const name = deviceName(device);
  const warning = (
    <>
      <b>{[name, details(device)].filter(Boolean).join(" · ")}</b>
      <br />
      {_(
        "This device will no longer see the club or add to it. The others stay in, and no game is lost. The links sent until now stop working.",
      )}
    </>
  );
  if (await confirmed(_("Remove {name} from the club?", { name }), warning, _("Remove"))) {
    await change("/club/devices/remove", { device: device.id });
  }
}

async function leave() {
  const warning = _("This device will no longer see the club. The games stay in it.");
  if (await confirmed(_("Leave the club?"), warning, _("Leave the club"))) await change("/club/leave");
}

async function manage(device: Device, isOwn: boolean) {
  const keeper = device.role !== "keeper";
  const chosen = await ask<() => Promise<void>>("device", deviceName(device), (answer) => {
    function rename(event: SubmitEvent) {
      event.preventDefault();
      const name = new FormData(event.currentTarget as HTMLFormElement).get("name");
      answer(() => change("/club/devices/name", { device: device.id, name }));
    }
    const setRole = () => change("/club/devices/keeper", { device: device.id, keeper });
    return (
      <>
        <form class="field" onSubmit={rename}>
          <label for="device-name">{_("Whose device is this?")}</label>
          <div class="with-button">
            <input
              id="device-name"
              name="name"
              defaultValue={device.name ?? ""}
              maxLength={MAX_NAME}
              required
              autocomplete="off"
            />
            <button type="submit" class="button">
              {_("Rename")}
            </button>
          </div>
        </form>
        {!isOwn && (
          <button id="keeper" type="button" class="button" onClick={() => answer(setRole)}>
            {keeper ? _("Make it a keeper") : _("Make it a plain member")}
          </button>
        )}
        <button
          id="remove"
          type="button"
          class="button danger"
          onClick={() => answer(isOwn ? leave : () => remove(device))}
        >
          {isOwn ? _("Leave the club") : _("Remove from the club")}
        </button>
      </>
    );
  });
  await chosen?.();
}

function Described({ device, badges }: { device: Device; badges: (string | false)[] }) {
  return (
    <p>
      <b>
        <bdi>{deviceName(device)}</bdi>
      </b>
      {badges.map(
        (badge) =>
          badge && (
            <>
              {" "}
              <span class="badge">{badge}</span>
            </>
          ),
      )}
      <br />
      <small>{details(device)}</small>
    </p>
  );
}

export function Inside({ club, devices }: { club: OwnClub; devices: Device[] }) {
  const isKeeper = club.device.role === "keeper";
  return (
    <section id="devices" class="card">
      <div>
        <h2>{_("The club's devices")}</h2>
        <p class="muted">{_("Only a keeper can remove a device, or delete what someone else added.")}</p>
      </div>
      {club.members_unchecked && (
        <div class="notice stack">
          <p>
            {_("Until now, whoever played at your tables joined the club.")}{" "}
            {_("Remove any device that does not belong here.")}
          </p>
          <button id="checked" type="button" class="button" onClick={() => change("/club/devices/checked")}>
            {_("This list is right")}
          </button>
        </div>
      )}
      <ul class="plain entries">
        {devices.filter(isInside).map((device) => {
          const isOwn = device.id === club.device.id;
          const badges = [device.role === "keeper" && _("Keeper"), isOwn && _("This device")];
          return (
            <li key={device.id} data-device={device.id}>
              <Described device={device} badges={badges} />
              {(isKeeper || isOwn) && (
                <button
                  type="button"
                  class="button"
                  aria-label={_("Edit: {name}", { name: deviceName(device) })}
                  onClick={() => manage(device, isOwn)}
                >
                  {_("Edit")}
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** The guests who still wait for an answer are offered at the top of the page. */
export function Outside({ devices }: { devices: Device[] }) {
  const listed = devices.filter((device) => !isInside(device) && device.role !== "guest");
  if (!listed.length) return null;
  return (
    <section id="outside" class="card">
      <h2>{_("Not in the club")}</h2>
      <ul class="plain entries">
        {listed.map((device) => (
          <li key={device.id} data-device={device.id}>
            <Described
              device={device}
              badges={[device.role === "invited" && _("Invited"), device.role === "removed" && _("Removed")]}
            />
            {device.role !== "invited" && (
              <button type="button" class="button" onClick={() => welcome([device]).then(refresh)}>
                {_("Add {names}", { names: deviceName(device) })}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
