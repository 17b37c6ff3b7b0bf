/** The history's two buttons, Save and Open a backup, with what could lose her games. */

import { useSignalEffect } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { Store } from "../../engine/store.js";
import { _, ngettext } from "../i18n.ts";
import { Icon } from "../icon.tsx";
import { remember } from "../memory.ts";
import { Loading, Problem, Task } from "../task.tsx";
import { Cautions, type Standing, standingOf } from "./cautions.tsx";
import { sendings } from "./risk.ts";
import { mishapLines } from "./words.ts";
import { BackupWork, WorkOutcome } from "./work.tsx";

/** `onChange` is called once a backup has been opened, in whole or in part. */
export function Backup({ store, onChange }: { store: Store; onChange: () => void }) {
  const work = useMemo(() => new BackupWork(), []);
  const standing = useMemo(() => new Loading(() => standingOf(store)), [store]);
  useSignalEffect(() => {
    if (sendings.value) standing.reload();
  });
  const opened = useRef<File>(null);
  const busy = work.task.busy.value;

  async function save() {
    await work.run(_("Saving…"), (actions, onProgress) => actions.save(store, onProgress));
    standing.reload();
  }

  async function open(file: File | null | undefined, undelete: boolean) {
    if (!file) return;
    opened.current = file;
    await work.run(_("Checking every throw…"), (actions, onProgress) =>
      actions.open(store, file, undelete, onProgress),
    );
    standing.reload();
    onChange();
  }

  function choose({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    open(field.files?.[0], false);
    field.value = ""; // So that the same file can be chosen again.
  }

  const known = standing.value.value;
  return (
    <>
      <div class="links">
        <button id="save" type="button" class="button" disabled={busy} onClick={save}>
          <Icon name="download" />
          {_("Save a backup")}
        </button>
        <label id="load" class="button">
          <Icon name="plus" />
          {_("Open a backup")}
          <input class="visually-hidden" type="file" disabled={busy} onChange={choose} />
        </label>
      </div>
      <WorkOutcome id="outcome" work={work}>
        {Boolean(work.outcome.value?.deleted) && (
          <button id="undelete" type="button" class="button" onClick={() => open(opened.current, true)}>
            {_("Bring back what I deleted")}
          </button>
        )}
      </WorkOutcome>
      {/* These come late, and must not move the buttons from under her finger. */}
      <Cautions store={store} standing={known} />
      {known && <Refused store={store} games={known.refused} />}
    </>
  );
}

function Refused({ store, games }: { store: Store; games: Standing["refused"] }) {
  const sending = useMemo(() => new Task(), []);
  if (!games.length) return null;

  async function sendAgain() {
    for (const { id } of games) await store.markRefused(id);
    remember("unsent", true);
    await (await import("../sending.ts")).sendGames();
  }

  const mishaps = games.map(({ seats, day, club_refusal }) => ({
    names: seats.map(({ name }) => name),
    day,
    reason: club_refusal?.message ?? "",
  }));
  return (
    <div id="refused" class="notice error backup-notice">
      {ngettext(
        "{n} game could not join the club. It stays on this phone.",
        "{n} games could not join the club. They stay on this phone.",
        games.length,
      )}
      {mishapLines(mishaps).map((line) => (
        <small>{line}</small>
      ))}
      <button
        type="button"
        class="button"
        disabled={sending.busy.value}
        onClick={() => sending.run(sendAgain)}
      >
        {_("Try again")}
      </button>
      <Problem of={sending} />
    </div>
  );
}
