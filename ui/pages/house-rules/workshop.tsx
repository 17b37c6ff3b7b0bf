/** The form beside its sheet, which follows each change. */

import { signal } from "@preact/signals";
import { createRef } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { request } from "../../lib/api.ts";
import { _ } from "../../lib/i18n.ts";
import { Kit } from "../../lib/kit.ts";
import { worded } from "../../lib/refusals.ts";
import { RulesText } from "../../lib/rules-text.tsx";
import { Sheet } from "../../lib/sheet.tsx";
import { Problem, Task } from "../../lib/task.tsx";
import { BonusCard } from "./bonus.tsx";
import { ColumnsCard } from "./columns.tsx";
import { type Draft, draft, type Editor, edit, revision } from "./draft.ts";
import { describeFault, preview, wrongField } from "./judging.ts";
import { openLine } from "./lists.tsx";
import { OthersCard } from "./others.tsx";
import { RowsCard } from "./rows.tsx";
import { SaveDialog, saving, typedName } from "./saved.tsx";

const TYPING_MS = 150;

const form = createRef<HTMLFormElement>();
const sheet = signal<Kit | null>(null);
const problem = signal("");
/** Whether a phone shows the sheet rather than the form. */
const looking = signal(false);
const naming = signal(false);
const reading = new Task();
const loadedName = signal("");

async function judge() {
  const judged = revision.peek();
  const field = wrongField(form.current);
  const verdict = field
    ? describeFault(field)
    : await preview(_("House rules")).catch((error) => worded(error).message);
  if (judged !== revision.peek()) return;
  problem.value = typeof verdict === "string" ? verdict : "";
  if (typeof verdict !== "string") sheet.value = new Kit(verdict.kit);
}

function finish() {
  const field = wrongField(form.current);
  saving.refusal.value = null;
  naming.value = !field;
  if (!field) return;
  looking.value = false;
  if (field.closest(".panel")) openLine.value = field.closest("li")?.dataset.line ?? "";
  requestAnimationFrame(() => field.focus());
}

async function readFile(field: HTMLInputElement) {
  const body = new FormData();
  body.set("file", field.files?.[0] ?? "");
  field.value = ""; // So that the same file, once corrected, can be chosen again.
  loadedName.value = "";
  const read = await request<Draft>("/api/house-rules/read", { body });
  edit(() => Object.assign(draft, read, { origin: null }));
  typedName.value = read.rules.name;
  loadedName.value = read.rules.name;
}

function Form() {
  const drawn = revision.value;
  useEffect(() => {
    const timer = setTimeout(judge, drawn && TYPING_MS);
    return () => clearTimeout(timer);
  }, [drawn]);
  return (
    <form id="rules" ref={form} class="stack" autocomplete="off" onSubmit={(event) => event.preventDefault()}>
      <RowsCard />
      <BonusCard />
      <ColumnsCard />
      <OthersCard />
    </form>
  );
}

function StartPicker({ editor: { starts, chosen } }: { editor: Editor }) {
  const options = (listed: string[][]) =>
    listed.map(([value, title]) => <option value={value}>{title}</option>);
  function choose(field: HTMLSelectElement) {
    location.assign(`/house-rules?${new URLSearchParams({ rules: field.value })}`);
    field.value = chosen; // For the Back button.
  }
  return (
    <label id="rules-picker" class="field card">
      {_("Start from the game closest to yours")}
      <select name="rules" value={chosen} onChange={({ currentTarget }) => choose(currentTarget)}>
        {options(starts.built_in)}
        <optgroup label={_("Examples")}>{options(starts.examples)}</optgroup>
        {starts.house.length > 0 && <optgroup label={_("House rules")}>{options(starts.house)}</optgroup>}
      </select>
    </label>
  );
}

function Preview({ kit }: { kit: Kit }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
    <section id="preview" class="stack" tabIndex={0} aria-label={_("Your sheet")}>
      <div>
        <Sheet kit={kit} />
      </div>
      <div id="preview-words" class="card">
        <h2>{_("Your rules, in words")}</h2>
        <RulesText kit={kit} heading="h3" />
      </div>
    </section>
  );
}

export function Workshop({ editor }: { editor: Editor }) {
  const workshop = useRef<HTMLDivElement>(null);
  const formTop = useRef<number | null>(null);
  const isLooking = looking.value;
  useLayoutEffect(() => {
    if (isLooking || (formTop.current === null && location.hash)) workshop.current?.scrollIntoView();
    else if (formTop.current !== null) scrollTo(0, formTop.current);
  }, [isLooking]);
  function look() {
    if (!isLooking) formTop.current = scrollY;
    looking.value = !isLooking;
  }
  function closeDialog() {
    naming.value = false;
  }
  return (
    <div id="workshop" ref={workshop} data-looking={isLooking} data-stale={Boolean(problem.value)}>
      <div id="choices" class="stack">
        <StartPicker editor={editor} />
        <Form />
        <label id="load" class="button quiet">
          {_("Or load a rules file (.toml)")}
          <input
            class="visually-hidden"
            type="file"
            onChange={({ currentTarget }) => reading.run(() => readFile(currentTarget))}
          />
        </label>
        <Problem id="file-refusal" of={reading} />
        <p id="file-loaded" class="notice success" role="status">
          {loadedName.value && _("“{name}” is now in the form. Save it to play.", { name: loadedName.value })}
        </p>
      </div>
      {sheet.value && <Preview kit={sheet.value} />}
      <div id="bar">
        <p id="refusal" class="notice error" role="alert">
          {problem.value}
        </p>
        <button id="look" type="button" class="button" onClick={look}>
          {isLooking ? _("Edit") : _("See the sheet")}
        </button>
        <button id="finish" type="button" class="button primary" onClick={finish}>
          {_("Save…")}
        </button>
      </div>
      {naming.value && <SaveDialog onClose={closeDialog} />}
    </div>
  );
}
