/** What a phone makes of each backup and each link: a refusal's code, or "taken". Anything else is thrown. */

import { restore, saveBackup } from "../../ui/engine/backup.js";
import { LocalLink } from "../../ui/engine/link.js";
import { Refused } from "../../ui/engine/rules/errors.js";
import { Store } from "../../ui/engine/store.js";
import { Memory } from "../../ui/engine/store/memory.js";
import { replayLink } from "../../ui/engine/table/links.js";
import { Chance, FakeTime, carelessThinker, given } from "../engine/support.js";

const { backups, links, kits } = given();
const newStore = () => new Store(new Memory(new Map()));

async function outcome(read) {
  try {
    return (await read()) ?? "taken";
  } catch (error) {
    if (error instanceof Refused) return error.code;
    throw error;
  }
}

/** What it takes opens, and goes on to another phone. */
async function readBackup(text) {
  const store = newStore();
  const { added, leftOut } = await restore(store, text);
  for (const { id } of await store.summaries()) {
    const thinkerFor = (kit) => carelessThinker(kit, new Chance(1));
    const [link, heard] = [new LocalLink(id, { store, clock: new FakeTime().clock(), thinkerFor }), []];
    await link.open(({ type }) => heard.push(type));
    if (!heard.includes("state")) throw new Error(`It does not open: ${text}`);
  }
  if ((await restore(newStore(), (await saveBackup(store)).file)).added !== added)
    throw new Error(`It is lost: ${text}`);
  return leftOut[0]?.code;
}

const outcomes = [[], []];
for (const text of backups) outcomes[0].push(await outcome(() => readBackup(text)));
for (const text of links) outcomes[1].push(await outcome(() => void replayLink(text, kits)));
console.log(JSON.stringify(outcomes));
