/** Drawing no more, and no sooner, than is needed. */

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

/** Plain data worked out from the store. The component is drawn again only when that data differs. */
export function useFacts<Facts>(read: () => Facts): Facts {
  const text = useComputed(() => JSON.stringify(read() ?? null)).value;
  return useMemo(() => JSON.parse(text), [text]);
}

/** An attribute that is there and empty, or is not there. */
export function flag(on: unknown) {
  return on ? "" : undefined;
}

/** Long enough for a frame to reach the screen, and too short for the ear. */
const DRAWING_MS = 20;
let waiting: (() => void)[] = [];

function runWaiting() {
  const tasks = waiting;
  waiting = [];
  for (const task of tasks) task();
}

/** Do what the eye does not wait for, once the next frame is drawn. */
export function afterFrame(task: () => void) {
  waiting.push(task);
  if (document.hidden) runWaiting();
  else if (waiting.length === 1) requestAnimationFrame(() => setTimeout(runWaiting, DRAWING_MS));
}

interface LaterProps<Module> {
  load: () => Promise<Module>;
  children: (module: Module) => ComponentChildren;
}

/** A part that a first throw does not need, and whose code runs only once it is wanted. */
export function Later<Module>({ load, children }: LaterProps<Module>) {
  const module = useSignal<Module | undefined>(undefined);
  useLayoutEffect(() => {
    load().then((loaded) => {
      module.value = loaded;
    });
  }, []);
  return module.value && children(module.value);
}
