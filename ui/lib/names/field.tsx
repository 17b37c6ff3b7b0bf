/** Where a name is typed. Known names are a tap away, and one that looks like a slip is queried. */

import type { InputHTMLAttributes, Ref } from "preact";
import { useState } from "preact/hooks";
import { fold } from "../../engine/rules/text.js";
import { _ } from "../i18n.ts";
import { MAX_NAME } from "../limits.ts";
import { useKnownNames } from "./known.ts";
import { nearName } from "./near.ts";
import "./names.css";

const MOST_CHOICES = 8;

interface Names {
  /** Those of the other players, which are not offered. */
  taken?: string[];
  /** In place of the names that this phone knows. */
  known?: string[];
}

function useFreeNames({ taken = [], known }: Names) {
  const phones = useKnownNames();
  const all = known ?? phones;
  const takenKeys = taken.map(fold);
  return { all, free: all.filter((name) => !takenKeys.includes(fold(name))) };
}

/** The field keeps the focus, so the keyboard does not move the button from under her finger. */
const keepFocus = (event: Event) => event.preventDefault();

export function NameChoices({
  onPick,
  typed = "",
  ...names
}: Names & { typed?: string; onPick: (name: string) => void }) {
  const { free } = useFreeNames(names);
  const start = fold(typed);
  const choices = free.filter((name) => fold(name).startsWith(start) && fold(name) !== start);
  if (!choices.length) return null;
  return (
    <div class="name-choices">
      {choices.slice(0, MOST_CHOICES).map((name) => (
        <button
          key={name}
          type="button"
          class="button pill"
          onMouseDown={keepFocus}
          onClick={() => onPick(name)}
        >
          <span class="name">{name}</span>
        </button>
      ))}
    </div>
  );
}

/** "Is Piote really Piotr?", with its two answers. */
function NameQuery(props: { name: string; near: string; onSame: () => void; onOther: () => void }) {
  const { name, near, onSame, onOther } = props;
  return (
    <div class="name-query notice" role="status">
      <p>{_("Is “{name}” really {near}?", { name, near })}</p>
      <div class="row">
        <button type="button" class="button primary" onMouseDown={keepFocus} onClick={onSame}>
          {_("Yes, it is {name}", { name: near })}
        </button>
        <button type="button" class="button" onMouseDown={keepFocus} onClick={onOther}>
          {_("No, someone else")}
        </button>
      </div>
    </div>
  );
}

type Props = Names &
  Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange" | "label" | "type" | "role" | "list"> & {
    value: string;
    onChange: (name: string) => void;
    label?: string;
    /** False where the page shows one row of choices for several fields. */
    choices?: boolean;
    inputRef?: Ref<HTMLInputElement>;
  };

export function NameField({
  value,
  onChange,
  label,
  taken,
  known,
  choices = true,
  inputRef,
  ...input
}: Props) {
  const { all, free } = useFreeNames({ taken, known });
  const [confirmed, setConfirmed] = useState("");
  const key = fold(value);
  const isSettled = key === confirmed || all.some((name) => fold(name) === key);
  // While she types the start of a name, the choices complete it.
  const isCompleted = choices && free.some((name) => fold(name).startsWith(key));
  const near = isSettled || isCompleted ? undefined : nearName(value, free);
  return (
    <div class="name-field">
      <input
        type="text"
        aria-label={label}
        maxLength={MAX_NAME}
        autocomplete="off"
        autocapitalize="words"
        spellcheck={false}
        {...input}
        ref={inputRef}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {choices && <NameChoices taken={taken} known={known} typed={value} onPick={onChange} />}
      {near && (
        <NameQuery
          name={value.trim()}
          near={near}
          onSame={() => onChange(near)}
          onOther={() => setConfirmed(key)}
        />
      )}
    </div>
  );
}
