/** The solver's networks: those that come with the app, and those that a server trains for a club's rules. */

import { openDB } from "idb";
import { isWholeNetwork } from "../solver/weights.js";
import { request } from "./api.ts";
import type { KitData } from "./kit.ts";
import { asset } from "./places.ts";
import { alone } from "./presence.ts";
import { ignoreRefusal, unreachable } from "./refusals.ts";

const STORE = "networks";
const ASK_AGAIN_MS = 15_000;
const NOBODY_IS_TRAINING = 204;

/** By fingerprint. One that is missing is looked for again later. */
const searches = new Map<string, Promise<ArrayBuffer | undefined>>();

const database = () => openDB("yam-networks", 1, { upgrade: (made) => made.createObjectStore(STORE) });

/** Storage may be forbidden or full. The network is then fetched again on the next page. */
async function inStorage<Result>(work: (opened: Awaited<ReturnType<typeof database>>) => Promise<Result>) {
  try {
    const opened = await database();
    return await work(opened).finally(() => opened.close());
  } catch (error) {
    console.warn("Networks cannot be stored.", error);
    return undefined;
  }
}

async function download(address: string, fingerprint: string) {
  const read = async (response: Response) => ({
    status: response.status,
    file: await response.arrayBuffer(),
  });
  const { status, file } = await request(address, { read });
  return { status, network: isWholeNetwork(file, fingerprint) ? file : undefined };
}

async function fromStorage(fingerprint: string): Promise<ArrayBuffer | undefined> {
  const kept = await inStorage((opened) => opened.get(STORE, fingerprint));
  return kept && isWholeNetwork(kept, fingerprint) ? kept : undefined;
}

async function downloadAndKeep(fingerprint: string) {
  const answer = await download(`/networks/${fingerprint}.bin`, fingerprint);
  if (answer.network) await inStorage((opened) => opened.put(STORE, answer.network, fingerprint));
  return answer;
}

/** Asks for it to be trained, if nobody has. */
async function fromServer({ layout, rules }: KitData) {
  const { status, network } = await downloadAndKeep(layout.fingerprint);
  if (status === NOBODY_IS_TRAINING) await request("/networks", { body: { rules } });
  return network;
}

/** Fetch those that the server already has, before they are needed. */
export async function keepNetworks(kits: KitData[]) {
  for (const { layout } of kits)
    if (!(await fromStorage(layout.fingerprint)))
      await downloadAndKeep(layout.fingerprint).catch(ignoreRefusal);
}

async function search(kit: KitData): Promise<ArrayBuffer | undefined> {
  const { fingerprint } = kit.layout;
  const shipped = await request<Record<string, string[] | undefined>>(asset("networks.json"));
  const [path] = shipped[fingerprint] ?? [];
  if (path) return (await download(asset(path), fingerprint)).network ?? Promise.reject(unreachable());
  const kept = await fromStorage(fingerprint);
  if (kept || alone.peek()) return kept;
  return (await fromServer(kit).catch(ignoreRefusal)) ?? undefined;
}

/** Nothing while these rules have none. A trained one stays on the phone, for play with no server. */
export function networkOf(kit: KitData) {
  const { fingerprint } = kit.layout;
  const known = searches.get(fingerprint);
  if (known) return known;
  const searching = search(kit);
  const forget = () => searches.delete(fingerprint);
  searches.set(fingerprint, searching);
  searching.then((network) => network || setTimeout(forget, ASK_AGAIN_MS), forget);
  return searching;
}
