/** The club's devices and its link. */

import { computed } from "@preact/signals";
import { request } from "../../lib/api.ts";
import { standing } from "../../lib/club/frame.tsx";
import type { Device } from "../../lib/club/standing.ts";
import { door } from "../../lib/door.tsx";
import { Loading } from "../../lib/task.tsx";

export interface Members {
  link: string;
  /** Whether another device could follow the link. */
  reachable: boolean;
  devices: Device[];
}

export const members = new Loading(() => request<Members>("/club/devices"));
export const refresh = () => standing.reload();

// Whatever changes her standing may change the list, and the door changes the link.
computed(() => [standing.value.value, door.value]).subscribe(([known]) => known && members.reload());

/** A refusal shows in passing. */
export async function change(path: string, body: object = {}) {
  await request(path, { body });
  await refresh();
}
