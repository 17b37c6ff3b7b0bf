/** Renaming a player, merging her with another, and separating them again. */

import { _, language } from "../../lib/i18n.ts";
import { MAX_NAME } from "../../lib/limits.ts";
import { Problem, Task } from "../../lib/task.tsx";
import { changeName } from "./state.ts";

const task = new Task();

interface Props {
  name: string;
  spellings: string[];
  everyone: string[];
}

export function NamesCard({ name, spellings, everyone }: Props) {
  const others = everyone.filter((other) => other !== name).sort(new Intl.Collator(language).compare);
  const aliases = spellings.filter((spelling) => spelling !== name);
  const submitting = (change: "rename" | "merge") =>
    task.submitting((fields) => changeName(change, { name, to: String(fields.get("to")) }));
  return (
    <section id="names" class="card">
      <h2>{_("Rename or merge")}</h2>
      <form class="field" onSubmit={submitting("rename")}>
        <label for="new-name">{_("New name")}</label>
        <div class="with-button">
          <input
            id="new-name"
            name="to"
            defaultValue={name}
            maxLength={MAX_NAME}
            autocomplete="off"
            required
          />
          <button type="submit" class="button">
            {_("Rename")}
          </button>
        </div>
      </form>
      {others.length > 0 && (
        <form class="field" onSubmit={submitting("merge")}>
          <label for="same-as">{_("She is the same person as")}</label>
          <div class="with-button">
            <select id="same-as" name="to" required>
              <option value="" />
              {others.map((other) => (
                <option key={other} value={other}>
                  {other}
                </option>
              ))}
            </select>
            <button type="submit" class="button">
              {_("Merge")}
            </button>
          </div>
          <small>
            {_("Their games are counted together, under the name chosen here. This can be undone.")}
          </small>
        </form>
      )}
      {aliases.length > 0 && (
        <>
          <h3>{_("Also known as")}</h3>
          <ul class="plain stack">
            {aliases.map((alias) => (
              <li key={alias}>
                <form
                  class="row spread"
                  onSubmit={task.submitting(() => changeName("separate", { name: alias }))}
                >
                  <bdi>{alias}</bdi>
                  <button type="submit" class="button">
                    {_("Separate")}
                  </button>
                </form>
              </li>
            ))}
          </ul>
        </>
      )}
      <Problem of={task} />
    </section>
  );
}
