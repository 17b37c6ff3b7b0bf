/** Passing messages. Taps go through them, and screen readers read them. */

import { signal } from "@preact/signals";
import { worded } from "./refusals.ts";

const MOST = 2;

interface Toast {
  id: number;
  text: string;
  kind: "info" | "error" | "taunt";
}

export const toasts = signal<Toast[]>([]);
let lastId = 0;

export function toast(text: string, kind: Toast["kind"] = "info") {
  const added = { id: ++lastId, text, kind };
  toasts.value = [...toasts.peek().filter((shown) => shown.text !== text), added].slice(-MOST);
  setTimeout(
    () => {
      toasts.value = toasts.peek().filter((shown) => shown !== added);
    },
    1800 + 30 * text.length,
  );
}

export function showRefusal(error: unknown) {
  toast(worded(error).message, "error");
}

export function Toasts() {
  return (
    <div id="toasts" role="status">
      {toasts.value.map(({ id, text, kind }) => (
        <p key={id} class={`toast ${kind}`}>
          {text}
        </p>
      ))}
    </div>
  );
}
