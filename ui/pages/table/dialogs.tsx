/** The table's dialogs. One is open at a time. */

import { type ComponentChildren, isValidElement } from "preact";
import { useMemo } from "preact/hooks";
import { ask, asked, closeDialog } from "../../lib/dialog.tsx";
import { _ } from "../../lib/i18n.ts";
import { MAX_NAME } from "../../lib/limits.ts";
import { Problem, Task } from "../../lib/task.tsx";

export { closeDialog };

/** The id of the dialog that is open. */
export function openDialog() {
  return isValidElement(asked.value) ? (asked.value.props as { id?: string }).id : undefined;
}

/** It resolves when the dialog closes. */
export function prompt(title: string, content: ComponentChildren) {
  return ask("prompt", title, () => content);
}

/** Ask before doing what cannot be undone. */
export async function confirm(title: string, warning: string, action: () => unknown) {
  const agreed = await ask<boolean>("prompt", title, (answer) => (
    <>
      <p>{warning}</p>
      <div class="links">
        <button type="button" class="button" onClick={() => answer(false)}>
          {_("Cancel")}
        </button>
        <button id="confirm" type="button" class="button danger" onClick={() => answer(true)}>
          {title}
        </button>
      </div>
    </>
  ));
  if (agreed) await action();
}

interface FormProps {
  verb: string;
  /** It may throw a refusal, or return one. */
  action: (answers: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

/** A refusal is shown in place, so that nothing typed is lost. */
export function DialogForm({ verb, action, children }: FormProps) {
  const task = useMemo(() => new Task(), []);
  async function submit(answers: FormData) {
    const dialog = asked.value;
    const refusal = await action(answers);
    if (refusal instanceof Error) throw refusal;
    if (asked.value === dialog) closeDialog();
  }
  return (
    <form class="stack" onSubmit={task.submitting(submit)}>
      {children}
      <Problem of={task} />
      <button type="submit" class="button primary" disabled={task.busy.value}>
        {verb}
      </button>
    </form>
  );
}

export function askName(
  title: string,
  verb: string,
  value: string,
  action: (name: string) => Promise<unknown>,
) {
  return prompt(
    title,
    <DialogForm verb={verb} action={(answers) => action(String(answers.get("name")))}>
      <input
        name="name"
        defaultValue={value}
        required
        autofocus
        maxLength={MAX_NAME}
        aria-label={_("First name")}
        onFocus={(event) => event.currentTarget.select()}
      />
    </DialogForm>,
  );
}
