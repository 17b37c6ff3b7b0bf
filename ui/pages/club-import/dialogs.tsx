/** Correcting a cell, setting a date, and choosing among a few answers. */

import type { ComponentChildren } from "preact";
import { ask } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import { choose } from "./state.ts";

/** What she typed in the form's one field. */
function askForValue(id: string, title: string, field: ComponentChildren) {
  return ask<string>(id, title, (answer) => (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        answer(String(new FormData(event.currentTarget).get("value")));
      }}
    >
      {field}
      <button type="submit" class="button primary">
        {_("Save")}
      </button>
    </form>
  ));
}

export async function correctCell(tab: string, cell: string, value: string) {
  const typed = await askForValue(
    "correction",
    _("Correct cell {cell}", { cell }),
    <label class="field">
      {value ? _("In place of “{value}”", { value }) : _("This cell is blank.")}
      <input
        name="value"
        defaultValue={value}
        inputMode={/^\d+$/.test(value) ? "numeric" : undefined}
        autocomplete="off"
        autofocus
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <small>{_("Your file does not change. The club remembers the correction.")}</small>
    </label>,
  );
  if (typed !== null && typed !== value) await choose([`${tab}!${cell}`, `value:${typed}`]);
}

export async function setDate(place: string, date: string | null) {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const typed = await askForValue(
    "dating",
    _("Date of the game"),
    <label class="field">
      {_("Date, if known")}
      <input name="value" type="date" min="1900-01-01" max={today} defaultValue={date ?? ""} autofocus />
    </label>,
  );
  if (typed !== null) await choose([place, typed ? `date:${typed}` : "no_date"]);
}

/** `labels` has one for each answer on offer. */
export async function pickAnswer(
  place: string,
  title: string,
  text: string,
  labels: Record<string, string>,
  current?: string,
) {
  const picked = await ask<string>("picking", title, (answer) => (
    <>
      <p class="muted">{text}</p>
      <div class="answers">
        {Object.entries(labels).map(([value, label]) => (
          <button
            key={value}
            type="button"
            class="button"
            aria-current={value === current || undefined}
            onClick={() => answer(value)}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  ));
  if (picked) await choose([place, picked]);
}
