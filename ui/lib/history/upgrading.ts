/** Summaries stored before games were shared have no origin and no sheets. Both follow from the events. */

import { asRefusal } from "../../engine/rules/errors.js";
import type { Store, Summary } from "../../engine/store.js";
import { originOf } from "../../engine/table/result.js";

type Addition = Pick<Summary, "id" | "seq"> & Partial<Summary>;

/** A game that has moved on meanwhile has a new summary already. */
function addTo(store: Store, additions: Addition[]) {
  return store.transact("readwrite", async (open) => {
    const stored: (Summary | undefined)[] = await Promise.all(
      additions.map(({ id }) => open.get("summaries", id)),
    );
    additions.forEach((addition, place) => {
      if (stored[place]?.seq === addition.seq)
        open.put("summaries", addition.id, { ...stored[place], ...addition });
    });
  });
}

/** Whether any was missing. It reads no more than each game's first event. */
export async function addOrigins(store: Store, summaries?: Summary[]) {
  const old = (summaries ?? (await store.summaries())).filter(({ origin }) => !origin);
  if (!old.length) return false;
  const pages: (string | undefined)[] = await store.transact("readonly", (open) =>
    Promise.all(old.map(({ id }) => open.get("events", `${id}/0`))),
  );
  const additions = old.map(({ id, seq, created_at, seats }, place) => {
    const commitment = /"commitment":"(\w+)"/.exec(pages[place] ?? "")?.[1] ?? null;
    return { id, seq, origin: originOf(created_at, commitment, seats) };
  });
  await addTo(store, additions);
  return true;
}

export const lacksSheets = ({ status, seats }: Summary) =>
  status === "finished" && !seats.some(({ sheet }) => sheet);

/** Play these games again, one by one. A damaged one keeps its totals. */
export async function addSheets(store: Store, summaries: Summary[]) {
  const [{ summaryOf }, { RuleSet }, { replay }] = await Promise.all([
    import("../../engine/live/stored.js"),
    import("../../engine/rules/ruleset.js"),
    import("../../engine/table/replay.js"),
  ]);
  const rulesByKit = new Map<string, InstanceType<typeof RuleSet>>();
  for (const { id, kit } of summaries) {
    try {
      const rules = rulesByKit.get(kit) ?? new RuleSet(await store.kit(kit));
      rulesByKit.set(kit, rules);
      const stored = await store.load(id);
      if (!stored) continue;
      const { seq, origin, seats, finished_at } = summaryOf(id, kit, replay(rules, stored.entries));
      await addTo(store, [{ id, seq, origin, seats, finished_at }]);
    } catch (error) {
      asRefusal(error);
    }
  }
}
