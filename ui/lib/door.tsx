/** The button that lets phones in. Only the screen of the computer that runs Yam has it. */

import { signal } from "@preact/signals";
import { request } from "./api.ts";
import { _ } from "./i18n.ts";
import { served } from "./places.ts";
import { ignoreRefusal } from "./refusals.ts";
import { showRefusal, toast } from "./toast.tsx";

export interface Door {
  open: boolean;
  /** By the command line. */
  fixed: boolean;
  /** The first is the one in links. */
  addresses: { ip: string; adapter: string }[];
  /** Whether another device is connected. */
  reached: boolean;
  /** `win32`, `darwin` or another. */
  system: string;
}

const mayBeOwnScreen = served && ["127.0.0.1", "localhost"].includes(location.hostname);

/** As last seen. It is null on any other screen. */
export const door = signal<Door | null>(null);

export async function lookAtDoor() {
  if (mayBeOwnScreen)
    door.value = (await request<Door | null>("/api/door").catch(ignoreRefusal)) ?? door.peek();
}

/** Whether it was done. `address` is the one to put in links. */
export async function setDoor(open: boolean, address?: string) {
  await request("/api/door", { body: { open, address } }).catch(showRefusal);
  await lookAtDoor();
  return door.peek()?.open === open;
}

/** It is under every page and in the table's menu, for a game that is resumed or an evening that ends. */
export function DoorButton() {
  if (!door.value || door.value.fixed) return null;
  const { open } = door.value;
  async function press() {
    if (await setDoor(!open)) toast(open ? _("Phones are shut out.") : _("Phones can now come in."));
  }
  return (
    <button type="button" class="button quiet door" onClick={press}>
      {open ? _("Shut phones out") : _("Let phones in")}
    </button>
  );
}
