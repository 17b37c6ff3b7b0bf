/** The player whom the page shows, and changes to her name. */

import { request } from "../../lib/api.ts";
import { followClubResults } from "../../lib/board/club-page.tsx";

const askedName = () => new URLSearchParams(location.search).get("name") ?? "";

export const state = followClubResults(() => ({ player: askedName() }));

/** The page then shows whoever the change was about. */
export async function changeName(
  change: "rename" | "merge" | "separate",
  body: { name: string; to?: string },
) {
  const { name } = await request<{ name: string | null }>(`/club/player/${change}`, { body });
  const address = new URL(location.href);
  address.searchParams.set("name", name ?? state.value.peek()?.player?.name ?? "");
  history.replaceState(null, "", address);
  await state.reload();
}
