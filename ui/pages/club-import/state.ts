/** The file and her choices. It is sent again with each choice, so the server keeps nothing in between. */

import { signal } from "@preact/signals";
import { FILE_TIMEOUT_MS, request } from "../../lib/api.ts";
import { sendInSlices } from "../../lib/backup/uploading.ts";
import { standing } from "../../lib/club/frame.tsx";
import { _, explain } from "../../lib/i18n.ts";
import { Refusal } from "../../lib/refusals.ts";
import { Loading, Task } from "../../lib/task.tsx";
import { toast } from "../../lib/toast.tsx";
import type { Choice, Report } from "./report.ts";

/** As the server's `MAX_UPLOAD_BYTES`. Only a zip or a backup may be larger. */
const MAX_UPLOAD_BYTES = 5 * 1024 * 1024;
/** Stands among her choices, so that she can take it back like any other. */
export const ASK_AGAIN: Choice = ["", "forget"];

export const file = signal<File | null>(null);
export const rules = signal("");
export const choices = signal<Choice[]>([]);
export const report = signal<Report | null>(null);
export const added = signal(false);
/** The tab in view, and the cell that she asked to see there. */
export const pointed = signal<{ tab: string; cell?: string } | null>(null);
export const progress = signal("");
export const working = new Task();
export const pastImports = new Loading(() => request<{ id: number; games: number }[]>("/club/import/past"));

async function send(path: string, chosen: Choice[], waiting: string) {
  const upload = file.peek() as File;
  progress.value = waiting;
  const sliced = await sendInSlices<Report>(path, upload, (done, all) => {
    progress.value = `${waiting} ${done}/${all}`;
  });
  if (sliced) return sliced;
  if (upload.size > MAX_UPLOAD_BYTES) {
    throw new Refusal("file_too_large", explain("file_too_large", { limit_kb: MAX_UPLOAD_BYTES / 1024 }));
  }
  const body = new FormData();
  const answers = chosen.filter(([place]) => place !== ASK_AGAIN[0]);
  body.set("file", upload);
  body.set("rules", rules.peek());
  // She has seen the faults, and the page says that their games stay out.
  const decided = { choices: answers, forget: answers.length < chosen.length, skip_faulty: true };
  body.set("decided", JSON.stringify(decided));
  return request<Report>(path, { body, timeoutMs: FILE_TIMEOUT_MS });
}

async function preview(chosen: Choice[]) {
  report.value = await send("/club/import/preview", chosen, _("Reading the file…"));
  choices.value = chosen;
  await keepForReload();
}

/** With this page of the browser's history, since a phone reloads a page that she left for a moment. */
async function keepForReload() {
  const kept = file.peek();
  try {
    const bytes = kept && !added.peek() && kept.size <= MAX_UPLOAD_BYTES && (await kept.arrayBuffer());
    const state = bytes ? { name: kept.name, bytes, choices: choices.peek(), rules: rules.peek() } : null;
    history.replaceState(state, "");
  } catch {
    history.replaceState(null, ""); // It is too large for this browser.
  }
}

export function resumeAfterReload() {
  const { name, bytes, ...kept } = history.state ?? {};
  if (!bytes) return;
  rules.value = kept.rules;
  open(new File([bytes], name), kept.choices);
}

/** A copy, so that what she saw is what goes in, even if the file changes on disk. */
async function copyOf(chosen: File) {
  if (chosen.size > MAX_UPLOAD_BYTES) return chosen;
  const bytes = await chosen.arrayBuffer().catch(() => {
    throw new Refusal("file_unreadable", _("The file has changed or cannot be read. Choose it again."));
  });
  return new File([bytes], chosen.name);
}

function whenIdle() {
  return new Promise<void>((resolve) => {
    const stop = working.busy.subscribe((busy) => {
      if (busy) return;
      queueMicrotask(() => stop());
      resolve();
    });
  });
}

/** A file that she picks while another is being read takes its place. */
export async function open(chosen: File, earlier: Choice[] = []) {
  while (working.busy.peek()) await whenIdle();
  return working.run(async () => {
    report.value = pointed.value = null;
    added.value = false;
    choices.value = [];
    file.value = await copyOf(chosen);
    await preview(earlier);
  });
}

export function choose(choice: Choice) {
  return working.run(() => preview([...choices.peek(), choice]));
}

export function takeBack() {
  return working.run(() => preview(choices.peek().slice(0, -1)));
}

export async function chooseRules(value: string) {
  rules.value = value;
  if (file.peek() && !added.peek()) await working.run(() => preview(choices.peek()));
}

export async function addToClub() {
  await working.run(async () => {
    // Some slices may be in, even if the last one fails.
    const sending = send("/club/import", choices.peek(), _("Adding the games…"));
    report.value = await sending.finally(() => pastImports.reload());
    added.value = true;
    choices.value = [];
    standing.reload();
    await keepForReload();
  });
  // The club has changed since the preview, which must now ask about that.
  const code = working.refusal.peek()?.code;
  if (code === "near_twin" || code === "rules_needed") await working.run(() => preview(choices.peek()));
}

export function undoImport(id: number) {
  return working.run(async () => {
    progress.value = _("Removing the games…");
    await request(`/club/import/past/${id}`, { method: "DELETE", timeoutMs: FILE_TIMEOUT_MS });
    toast(_("The import is undone."));
    await pastImports.reload();
    if (added.peek()) report.value = file.value = null;
    else if (file.peek()) await preview(choices.peek());
  });
}
