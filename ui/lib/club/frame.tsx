/** What surrounds the club's pages: its name, its tabs, and what awaits an answer. */

import type { ComponentChildren } from "preact";
import { Frame } from "../frame.tsx";
import { _ } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { Loaded, Loading } from "../task.tsx";
import { NoClub } from "./empty.tsx";
import { Notices } from "./notices.tsx";
import { loadStanding } from "./standing.ts";
import "./frame.css";

export { EmptyClub } from "./empty.tsx";

export const standing = new Loading(loadStanding);

const TABS = [
  ["ranking", "/club", "crown", _("Ranking")],
  ["challenges", "/club/challenges", "sec", _("Challenges")],
  ["history", "/club/history", "book", _("History")],
  ["add", "/club/add", "plus", _("Add")],
  ["members", "/club/share", "phone", _("Members")],
] as const;

interface Props {
  tab: (typeof TABS)[number][0];
  /** By default, the tab's. */
  title?: string;
  width?: "medium";
  /** Whether the page serves a device with no club, by founding one. */
  open?: boolean;
  children: ComponentChildren;
}

export function ClubFrame({ tab, title, width, open, children }: Props) {
  const known = standing.value.value;
  const isShut = known && !known.club && (!open || known.private);
  return (
    <Frame
      title={title ?? TABS.find(([name]) => name === tab)?.[3]}
      section="past"
      width={isShut ? "medium" : width}
    >
      <header class="club-head">
        <h1>
          <bdi>{known?.club?.name ?? _("The club")}</bdi>
        </h1>
        <nav class="tabs" aria-label={_("The club")}>
          {TABS.map(([name, address, icon, label]) => (
            <a key={name} href={address} aria-current={name === tab ? "page" : undefined}>
              <Icon name={icon} />
              <span>{label}</span>
            </a>
          ))}
        </nav>
      </header>
      <Loaded from={standing}>
        {(found) => (
          <>
            <Notices standing={found} tab={tab} reload={() => standing.reload()} />
            {isShut ? <NoClub standing={found} /> : children}
          </>
        )}
      </Loaded>
    </Frame>
  );
}
