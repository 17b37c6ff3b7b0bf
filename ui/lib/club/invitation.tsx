/** The question for a device that is invited into a club while it has another. */

import { useState } from "preact/hooks";
import { FILE_TIMEOUT_MS, request } from "../api.ts";
import { _ } from "../i18n.ts";
import { Problem, Task } from "../task.tsx";
import { toast } from "../toast.tsx";
import { type ClubSummary, clubDetails, type Invitation } from "./standing.ts";
import "./cards.css";

export function ClubLine({ club, unnamed }: { club: ClubSummary; unnamed?: string }) {
  return (
    <p>
      <b>
        <bdi>{club.name ?? unnamed ?? _("Unnamed club")}</bdi>
      </b>
      <br />
      <small>{clubDetails(club)}</small>
    </p>
  );
}

export async function unite(brought: string, kept: string) {
  await request("/club/unite", { body: { brought, kept }, timeoutMs: FILE_TIMEOUT_MS });
  toast(_("The two clubs are now one."));
}

export function InvitationCard({
  invitation,
  onAnswer,
}: {
  invitation: Invitation;
  onAnswer: () => unknown;
}) {
  const [task] = useState(() => new Task());
  const { club, by, own, may_unite } = invitation;
  // Whoever brings her club becomes a plain member, so the smaller one should be the one to move.
  const best = by && own && own.games > club.games ? "invite-back" : may_unite ? "unite" : "switch";

  function choice(id: string, label: string, outcome: string, work: () => Promise<unknown>) {
    const choose = () => task.run(() => work().then(onAnswer));
    return (
      <div key={id} class="choice">
        <button
          id={id}
          type="button"
          class={id === best ? "button primary" : "button"}
          disabled={task.busy}
          onClick={choose}
        >
          {label}
        </button>
        {outcome && <small>{outcome}</small>}
      </div>
    );
  }

  const send = (path: string, more = {}) => request(path, { body: { club: club.id, ...more } });
  const choices = {
    unite:
      own &&
      may_unite &&
      choice(
        "unite",
        _("Join with my club"),
        _("Your games and members go into their club, under its keepers. This cannot be undone."),
        () => unite(own.id, club.id),
      ),
    switch: choice(
      "switch",
      own ? _("Join without my club") : _("Join"),
      own ? _("Your next games go to their club. You can go back to yours under Members.") : "",
      () => send("/club/open"),
    ),
    "invite-back":
      by &&
      own &&
      choice(
        "invite-back",
        _("Invite {name} into my club instead", { name: by }),
        _("Your club keeps its keepers, and theirs can join it."),
        () =>
          send("/club/decline", { invite_back: true }).then(() =>
            toast(_("An invitation is waiting for {names}.", { names: by })),
          ),
      ),
  };
  const { [best]: first, ...others } = choices;
  return (
    <section class="card club-card invitation">
      <h2>{by ? _("{name} invites you into a club", { name: by }) : _("You are invited into a club")}</h2>
      <div class="answers">
        <ClubLine club={club} unnamed={_("Their club")} />
        {own && <ClubLine club={own} unnamed={_("Your club")} />}
      </div>
      <Problem of={task} />
      {first}
      {Object.values(others)}
      {choice("stay", _("No, thanks"), "", () => send("/club/decline"))}
    </section>
  );
}
