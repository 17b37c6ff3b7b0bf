/** What follows from holding seats at a server's table. */

import { computed } from "@preact/signals";
import { request } from "../../../lib/api.ts";
import { recall, remember } from "../../../lib/memory.ts";
import { noteRename } from "../../../lib/names/state.ts";
import { ignoreRefusal } from "../../../lib/refusals.ts";
import { table } from "../table.ts";

/** Whoever has mended a name, and even while this page was closed, the next table gets the right one. */
function followNames() {
  const before = recall<Record<string, string>>("seat_names", {});
  for (const { player, name } of table.mine) {
    if (before[player] && before[player] !== name) noteRename(before[player], name);
  }
  remember("seat_names", Object.fromEntries(table.mine.map(({ player, name }) => [player, name])));
}

export function followOwnSeats() {
  const { id, server } = table.link;
  if (!id || !server) return;
  const seats = computed(() => table.mine.map(({ player, name }) => player + name).join());
  computed(() => seats.value && table.online && seats.value + table.over).subscribe((seated) => {
    if (!seated) return;
    followNames();
    // The club learns which device holds them, since a socket carries no such news.
    request(`/club/tables/${id}`, { method: "POST", token: server.token }).catch(ignoreRefusal);
  });
}
