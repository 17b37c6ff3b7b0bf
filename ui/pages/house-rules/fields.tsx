/** Fields that write straight into the draft. */

import type { ComponentChildren } from "preact";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { type Column, edit, labelOf, limits, type Row } from "./draft.ts";

/** A `ref` that gives its field this fault, or none, for the form to find. */
export function faultOf(fault: string | false) {
  return (field: HTMLInputElement | HTMLSelectElement | null) => field?.setCustomValidity(fault || "");
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: its children are the control.
    <label class="field">
      {label}
      {children}
    </label>
  );
}

interface NumberProps<Key extends string> {
  label: string;
  of: Partial<Record<NoInfer<Key>, number>>;
  name: Key;
  min: number;
  max: number;
  /** Leaving it blank removes the key. */
  optional?: boolean;
}

export function NumberInput<Key extends string>({ label, of, name, min, max, optional }: NumberProps<Key>) {
  const value = of[name] ?? (optional ? Number.NaN : 0);
  function store(field: HTMLInputElement) {
    of[name] = field.value || !optional ? field.valueAsNumber : undefined;
  }
  return (
    <input
      type="number"
      // A phone's numeric pad has no minus sign.
      inputMode={min >= 0 ? "numeric" : undefined}
      aria-label={label}
      min={min}
      max={max}
      required={!optional}
      value={Number.isFinite(value) ? String(value) : ""}
      onInput={({ currentTarget }) => edit(() => store(currentTarget))}
    />
  );
}

export function NumberField<Key extends string>(props: NumberProps<Key>) {
  return (
    <Field label={props.label}>
      <NumberInput {...props} />
    </Field>
  );
}

export function LabelField({
  label,
  kind,
  item,
}: {
  label: string;
  kind: "columns" | "rows";
  item: Column | Row;
}) {
  return (
    <Field label={label}>
      <input
        value={item.label ?? ""}
        placeholder={labelOf(kind, { ...item, label: undefined })}
        maxLength={limits.label}
        onInput={({ currentTarget }) => edit(() => Object.assign(item, { label: currentTarget.value }))}
      />
    </Field>
  );
}

interface ChoiceProps<Value, Target> {
  label: string;
  choices: [Value, string][];
  chosen: Value;
  of: Target;
  /** The keys that a choice sets. */
  sets: (value: Value) => Partial<Target>;
}

export function ChoiceField<Value, Target extends object>({
  label,
  choices,
  chosen,
  of,
  sets,
}: ChoiceProps<Value, Target>) {
  const place = choices.findIndex(([value]) => value === chosen);
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={String(place)}
        ref={faultOf(place < 0 && _("Choose again."))}
        onChange={({ currentTarget }) =>
          edit(() => Object.assign(of, sets(choices[currentTarget.selectedIndex][0])))
        }
      >
        {choices.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </Field>
  );
}

export function CheckField({
  label,
  checked,
  store,
}: {
  label: string;
  checked: boolean;
  store: (checked: boolean) => unknown;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={() => edit(() => store(!checked))} />
      <span>{label}</span>
    </label>
  );
}

interface EntriesProps<Entry> {
  entries: Entry[];
  adding: string;
  /** What the button adds. There is no button without it. */
  next: Entry | false;
  children: (entry: Entry) => ComponentChildren;
}

/** A line of fields for each entry of a list. */
export function Entries<Entry>({ entries, adding, next, children }: EntriesProps<Entry>) {
  return (
    <>
      {entries.map((entry, place) => (
        <div class="pair" key={entry}>
          {children(entry)}
          <button
            type="button"
            class="button quiet"
            aria-label={_("Delete")}
            onClick={() => edit(() => entries.splice(place, 1))}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      {next && (
        <button
          type="button"
          class="button adder"
          aria-label={adding}
          onClick={() => edit(() => entries.push(next))}
        >
          + {adding}
        </button>
      )}
    </>
  );
}
