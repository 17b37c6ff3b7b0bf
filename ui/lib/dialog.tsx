/** Dialogs. One is open for as long as it is drawn. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "./i18n.ts";
import { Icon } from "./icon.tsx";

interface Props {
  id?: string;
  title: string;
  /** She has pressed Escape, the cross, or beside the dialog. */
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ id, title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it before it goes gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  const closed = () => element.current?.isConnected && onClose();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a keyboard closes it with Escape.
    <dialog
      id={id}
      ref={element}
      aria-label={title}
      onClose={closed}
      onClick={(event) => event.target === element.current && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" class="button quiet" aria-label={_("Close")} onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

/** The dialog that `ask` has opened. Every page draws it. */
export const asked = signal<ComponentChildren>(null);
let dismiss = () => {};

export function closeDialog() {
  dismiss();
}

/** Open a dialog from an action, and wait for its answer. It is null if she closes the dialog, or another takes its place. */
export function ask<Answer>(
  id: string,
  title: string,
  content: (answer: (value: Answer) => void) => ComponentChildren,
) {
  dismiss();
  return new Promise<Answer | null>((resolve) => {
    function answer(value: Answer | null) {
      if (asked.peek() === dialog) asked.value = null;
      resolve(value);
    }
    const dialog = (
      <Dialog key={answer} id={id} title={title} onClose={() => answer(null)}>
        {content(answer)}
      </Dialog>
    );
    dismiss = () => answer(null);
    asked.value = dialog;
  });
}

/** Whether she goes ahead. `action` is the button's label, and says what it does. */
export async function confirmed(title: string, text: ComponentChildren, action: string) {
  const agreed = await ask<boolean>("confirm", title, (answer) => (
    <>
      <p>{text}</p>
      <div class="row spread">
        <button type="button" class="button" value="" onClick={() => answer(false)}>
          {_("Cancel")}
        </button>
        <button type="button" class="button primary" value="yes" onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </>
  ));
  return agreed === true;
}
