/** Work that takes time and may be refused: loading a page's data, or what a button does. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "./i18n.ts";
import { PASSING, type Refusal, worded } from "./refusals.ts";

/** What a form or a button does. While it is `busy`, another `run` does nothing. */
export class Task {
  busy = signal(false);
  refusal = signal<Refusal | null>(null);

  /** Whether the work was done. */
  async run(work: () => unknown) {
    if (this.busy.peek()) return false;
    this.busy.value = true;
    this.refusal.value = null;
    try {
      await work();
      return true;
    } catch (error) {
      this.refusal.value = worded(error);
      return false;
    } finally {
      this.busy.value = false;
    }
  }

  /** A form's `onSubmit`. */
  submitting(work: (fields: FormData) => unknown) {
    return (event: SubmitEvent) => {
      event.preventDefault();
      const fields = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
      this.run(() => work(fields));
    };
  }
}

/** Data that starts to load at once. The earlier value stays in view during a `reload`, and the latest one wins. */
export class Loading<Value> {
  value = signal<Value | undefined>(undefined);
  refusal = signal<Refusal | null>(null);
  #load: () => Promise<Value>;
  #latest = 0;

  constructor(load: () => Promise<Value>) {
    this.#load = load;
    this.reload();
  }

  async reload() {
    const mine = ++this.#latest;
    this.refusal.value = null;
    try {
      const value = await this.#load();
      if (mine === this.#latest) this.value.value = value;
    } catch (error) {
      if (mine === this.#latest) this.refusal.value = worded(error);
    }
  }
}

/** A task's refusal, which stays to be read. */
export function Problem({ of, id }: { of: Pick<Task, "refusal">; id?: string }) {
  const notice = useRef<HTMLParagraphElement>(null);
  const refusal = of.refusal.value;
  useLayoutEffect(() => {
    if (refusal) notice.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  return (
    <p id={id} ref={notice} class="notice error" role="alert">
      {refusal?.message}
    </p>
  );
}

/** It shows only once the wait can be felt. */
export function Waiting() {
  return (
    <p class="waiting muted" role="status">
      {_("One moment…")}
    </p>
  );
}

export function Loaded<Value>({
  from,
  children,
}: {
  from: Loading<Value>;
  children: (value: Value) => ComponentChildren;
}) {
  const refusal = from.refusal.value;
  const value = from.value.value;
  if (!refusal) return value === undefined ? <Waiting /> : children(value);
  return (
    <section class="card">
      <Problem of={from} />
      {PASSING.includes(refusal.code) && (
        <button type="button" class="button" onClick={() => from.reload()}>
          {_("Try again")}
        </button>
      )}
    </section>
  );
}
