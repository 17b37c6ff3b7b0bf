/** The form's lists: a line says what is set, and opens on the fields that change it. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";
import { Icon } from "../../lib/icon.tsx";
import { edit } from "./draft.ts";

/** The id of the one line that is open. */
export const openLine = signal("");

interface LineProps {
  id: string;
  title: string;
  summary: string;
  /** The field that is changed most, which shows even when the line is closed. */
  shortcut?: ComponentChildren;
  children: ComponentChildren;
}

/** A closed line has its fields too, so that the form can find one that is wrong. */
export function Line({ id, title, summary, shortcut, children }: LineProps) {
  const isOpen = openLine.value === id;
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (isOpen) item.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  function toggle() {
    openLine.value = isOpen ? "" : id;
  }
  return (
    <li ref={item} data-line={id}>
      <button type="button" class="opener" aria-expanded={isOpen} onClick={toggle}>
        <b>{title}</b> <small>{summary}</small>
      </button>
      {shortcut}
      <div class="panel" hidden={!isOpen} data-title={title}>
        {children}
      </div>
    </li>
  );
}

interface ToolsProps<Item> {
  items: Item[];
  item: Item;
  /** The items left once it is removed, or null if it must stay. */
  without: Item[] | null;
  store: (items: Item[]) => unknown;
  /** The labels of moving it earlier, and later. */
  ways: [string, string];
}

/** The buttons that move an item, and take it off the sheet. */
export function ListTools<Item>({ items, item, without, store, ways }: ToolsProps<Item>) {
  const pressed = useRef<{ button: HTMLElement; top: number } | null>(null);
  // The button that moved its line keeps the focus, and stays under the finger.
  useLayoutEffect(() => {
    if (!pressed.current) return;
    const { button, top } = pressed.current;
    pressed.current = null;
    queueMicrotask(() => {
      button.focus({ preventScroll: true });
      scrollBy(0, button.getBoundingClientRect().top - top);
    });
  });
  function move(button: HTMLElement, to: number) {
    pressed.current = { button, top: button.getBoundingClientRect().top };
    const others = items.filter((other) => other !== item);
    edit(() => store([...others.slice(0, to), item, ...others.slice(to)]));
  }
  return (
    <div class="tools">
      {ways.map((label, later) => {
        const to = items.indexOf(item) + (later ? 1 : -1);
        return (
          <button
            type="button"
            class="button"
            aria-label={label}
            title={label}
            disabled={!(to in items)}
            onClick={({ currentTarget }) => move(currentTarget, to)}
          >
            <Icon name={later ? "down" : "up"} />
          </button>
        );
      })}
      {without && (
        <button
          type="button"
          class="button danger"
          disabled={!without.length}
          onClick={() => edit(() => store(without))}
        >
          {_("Take off")}
        </button>
      )}
    </div>
  );
}

/** A choice's label, and what adds it. */
export type Addition = [string, () => unknown];

export function Adder({ id, label, choices }: { id: string; label: string; choices: Addition[] }) {
  return (
    <select
      id={id}
      class="adder"
      aria-label={label}
      hidden={!choices.length}
      value=""
      onChange={({ currentTarget }) => edit(choices[currentTarget.selectedIndex - 1][1])}
    >
      <option value="">+ {label}</option>
      {choices.map(([text]) => (
        <option>{text}</option>
      ))}
    </select>
  );
}
