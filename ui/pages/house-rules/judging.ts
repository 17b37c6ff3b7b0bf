/** What is wrong with the draft, in a player's words, or else its sheet. */

import { request } from "../../lib/api.ts";
import { _ } from "../../lib/i18n.ts";
import type { KitData } from "../../lib/kit.ts";
import { Refusal, worded } from "../../lib/refusals.ts";
import { namedRules } from "./draft.ts";

/** The server's own sentences name a rule file's keys. */
const PLAIN_REFUSALS: Record<string, string | undefined> = {
  needs_one_column: _("The joker and extra Yams need a sheet of one column. See “A second Yam”."),
  needs_yam_row: _("The joker and extra Yams need exactly one row for the Yam. See “A second Yam”."),
  keys_conflict: _("The joker needs a column that is filled in any order, after any throw."),
  key_needs: _("With a joker, the Full and the straights need points of their own."),
  step_not_higher: _("Each step of the bonus needs a higher total and more points than the one before."),
  row_out_of_reach: _("A row's highest sum is too low for any dice that fit it."),
  row_scores_nothing: _("A row scores nothing, whatever the dice."),
};

export function sendDraft<Answer>(path: string, name: string) {
  return request<Answer>(path, { body: { rules: namedRules(name) } }).catch((error) => {
    const { code, message } = worded(error);
    throw new Refusal(code, PLAIN_REFUSALS[code] ?? message);
  });
}

export function preview(name: string) {
  return sendDraft<{ kit: KitData; toml: string; file_name: string }>("/api/house-rules/preview", name);
}

/** The browser checks the fields. This is the first that it refuses. */
export function wrongField(form: HTMLFormElement | null) {
  return form?.querySelector<HTMLInputElement>(":is(input, select):invalid");
}

export function describeFault(field: HTMLInputElement) {
  const line = field.closest<HTMLElement>(".panel")?.dataset.title;
  const label = [line, field.getAttribute("aria-label")].filter(Boolean).join(" · ");
  if (field.validity.customError) return `${label}. ${field.validationMessage}`;
  return _("{label}: type a whole number from {low} to {high}.", { label, low: field.min, high: field.max });
}
