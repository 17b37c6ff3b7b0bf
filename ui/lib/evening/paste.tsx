/** Where a friend's message is pasted. It is the way into an installed iPhone app, which no link opens. */

import { useMemo } from "preact/hooks";
import { Refused } from "../../engine/rules/errors.js";
import { _ } from "../i18n.ts";
import { shippedKits } from "../offer.tsx";
import { pageAddress } from "../places.ts";
import { worded } from "../refusals.ts";
import { Problem, Task } from "../task.tsx";
import "./evening.css";

async function addressIn(text: string) {
  const [{ findEvening, readEvening }, { fragmentOf, replayLink }] = await Promise.all([
    import("./link.ts"),
    import("../../engine/table/links.js"),
  ]);
  const evening = findEvening(text);
  if (evening && readEvening(text, new Map())) return `${pageAddress("evening")}#${evening}`;
  try {
    return `${pageAddress("challenge")}#${fragmentOf(replayLink(text, (await shippedKits()).built_in))}`;
  } catch (error) {
    throw worded(error).code === "not_a_challenge_link" ? new Refused("not_a_shared_link") : error;
  }
}

export function PasteLink() {
  const task = useMemo(() => new Task(), []);
  const open = async (fields: FormData) => location.assign(await addressIn(String(fields.get("pasted"))));
  return (
    <form id="paste" class="card" onSubmit={task.submitting(open)}>
      <label class="field" for="pasted">
        {_("Paste a friend's message or link")}
      </label>
      <div class="with-button">
        <input
          id="pasted"
          name="pasted"
          required
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="go"
        />
        <button type="submit" class="button">
          {_("Open")}
        </button>
      </div>
      <Problem of={task} />
    </form>
  );
}
