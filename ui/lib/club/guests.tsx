/** The tap that lets the other players into the club. */

import { useState } from "preact/hooks";
import { request } from "../api.ts";
import { _, listInWords, ngettext } from "../i18n.ts";
import { Problem, Task } from "../task.tsx";
import { toast } from "../toast.tsx";
import { type Device, deviceName } from "./standing.ts";
import "./cards.css";

const namesOf = (devices: Device[]) => listInWords(devices.map(deviceName));

/** Those who have a club already are asked, and the others are in at once. */
export async function welcome(chosen: Device[], declined: Device[] = []) {
  const body = { chosen: chosen.map(({ id }) => id), declined: declined.map(({ id }) => id) };
  const answer = await request<{ asked: string[] }>("/club/welcome", { body });
  const asked = chosen.filter(({ id }) => answer.asked.includes(id));
  const joined = chosen.filter((device) => !asked.includes(device));
  if (joined.length) {
    const names = namesOf(joined);
    toast(ngettext("{names} is in the club.", "{names} are in the club.", joined.length, { names }));
  }
  if (asked.length) toast(_("An invitation is waiting for {names}.", { names: namesOf(asked) }));
}

export function GuestsOffer({ guests, onAnswer }: { guests: Device[]; onAnswer: () => unknown }) {
  const [task] = useState(() => new Task());
  const [leftOut, setLeftOut] = useState<string[]>([]);
  if (!guests.length) return null;
  const chosen = guests.filter(({ id }) => guests.length === 1 || !leftOut.includes(id));
  const toggle = (id: string) =>
    setLeftOut(leftOut.includes(id) ? leftOut.filter((other) => other !== id) : [...leftOut, id]);
  const answer = (added: Device[]) =>
    task.run(async () => {
      const declined = guests.filter((guest) => !added.includes(guest));
      await welcome(added, declined);
      await onAnswer();
    });
  return (
    <section id="guests" class="card club-card">
      <h2>{_("Add {names} to the club?", { names: namesOf(guests) })}</h2>
      <small>{_("Members see the club's history, and the games that they start count in it.")}</small>
      {guests.length > 1 && (
        <div class="row">
          {guests.map((guest) => (
            <label key={guest.id} class="check">
              <input type="checkbox" checked={chosen.includes(guest)} onChange={() => toggle(guest.id)} />
              <bdi>{deviceName(guest)}</bdi>
            </label>
          ))}
        </div>
      )}
      <Problem of={task} />
      <div class="answers">
        <button
          id="welcome"
          type="button"
          class="button primary"
          disabled={!chosen.length}
          onClick={() => answer(chosen)}
        >
          {chosen.length ? _("Add {names}", { names: namesOf(chosen) }) : _("Add")}
        </button>
        <button id="no-welcome" type="button" class="button" onClick={() => answer([])}>
          {_("No, thanks")}
        </button>
      </div>
    </section>
  );
}
