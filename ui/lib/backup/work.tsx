/** A backup that is being saved or opened, and what came of it. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Task } from "../task.tsx";
import type { OnProgress, Outcome } from "./actions.ts";
import "./backup.css";

type Actions = typeof import("./actions.ts");

export class BackupWork {
  task = new Task();
  outcome = signal<Outcome | null>(null);
  doing = signal("");
  percent = signal(0);

  run(doing: string, work: (actions: Actions, onProgress: OnProgress) => Promise<Outcome | null>) {
    return this.task.run(async () => {
      [this.outcome.value, this.doing.value, this.percent.value] = [null, doing, 0];
      // Years of games take minutes, and a phone that locks would stop the work.
      const awake = navigator.wakeLock?.request("screen").catch(() => null);
      try {
        this.outcome.value = await work(await import("./actions.ts"), (done, all) => {
          this.percent.value = Math.floor((100 * done) / all);
        });
      } finally {
        awake?.then((lock) => lock?.release());
      }
    });
  }
}

export function WorkOutcome({
  work,
  id,
  children,
}: {
  work: BackupWork;
  id: string;
  children?: ComponentChildren;
}) {
  const [busy, refusal, outcome] = [work.task.busy.value, work.task.refusal.value, work.outcome.value];
  const tone = refusal || outcome?.mishaps.length ? "error" : outcome ? "success" : "";
  return (
    <div id={id} class={`notice backup-outcome ${tone}`} role="status" hidden={!(busy || refusal || outcome)}>
      {busy && work.doing.value}
      {busy && <progress max={100} value={work.percent.value} aria-hidden="true" />}
      {refusal?.message ?? outcome?.text}
      {outcome?.mishaps.map((line) => (
        <small>{line}</small>
      ))}
      {children}
    </div>
  );
}
