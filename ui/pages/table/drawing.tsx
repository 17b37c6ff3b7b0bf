/** Drawing no more, and no sooner, than is needed. */

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { _ } from "../../lib/i18n.ts";

/** Plain data worked out from the store. The component is drawn again only when that data differs. */
export function useFacts<Facts>(read: () => Facts): Facts {
  const text = useComputed(() => JSON.stringify(read() ?? null)).value;
  return useMemo(() => JSON.parse(text), [text]);
}

/** An attribute that is there and empty, or is not there. */
export function flag(on: unknown) {
  return on ? "" : undefined;
}

/** Do what the eye does not wait for, once the next frame is drawn. */
export function afterFrame(task: () => void) {
  if (document.hidden) task();
  else requestAnimationFrame(() => setTimeout(task));
}

interface LaterProps<Module> {
  load: () => Promise<Module>;
  children: (module: Module) => ComponentChildren;
}

/** A part that a first throw does not need, and whose code is fetched apart. */
export function Later<Module>({ load, children }: LaterProps<Module>) {
  const module = useSignal<Module | null | undefined>(undefined);
  useLayoutEffect(() => {
    load()
      .catch(() => null)
      .then((loaded) => {
        module.value = loaded;
      });
  }, []);
  if (module.value !== null) return module.value && children(module.value);
  return (
    <button type="button" class="button" onClick={() => location.reload()}>
      {_("Part of this page did not load. Try again")}
    </button>
  );
}
