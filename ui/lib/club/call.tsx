/** On the home page: an invitation that waits, or why this device has no club. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { ignoreRefusal } from "../refusals.ts";
import { loadStanding } from "./standing.ts";

const shown = signal<ComponentChildren>(null);

async function look() {
  const standing = await loadStanding();
  const { club, invitations, others, removed } = standing;
  const isLeftOut = !club && (removed || standing.private || others.length > 0);
  if (!invitations.length && !isLeftOut) return;
  const { HomeNotices } = await import("./notices.tsx");
  shown.value = <HomeNotices standing={standing} />;
}

export function ClubCall() {
  useEffect(() => void look().catch(ignoreRefusal), []);
  return shown.value;
}
