/** Joining a lobby by its short code, or following a pasted link. */

import { request } from "./api.ts";
import { _ } from "./i18n.ts";
import { Refusal } from "./refusals.ts";
import { Problem, Task } from "./task.tsx";

const LONGEST_CODE = 20;
/** An installed app cannot be opened by a link, and an old link has the server's old address. So only its end counts. */
const LINK =
  /\/club\/join#key=[\w-]+|\/[gw]\/[\w-]+(#token=[\w-]+)?|\/j\/\w+|\/(challenge|evening)\.html#[\w.~-]*/;

export const joining = new Task();

/** Where on this server a code leads, or a link with any words around it. */
export async function addressOf(text: string) {
  const link = LINK.exec(text.replace("%23", "#"));
  if (link) return link[0];
  if (text.length > LONGEST_CODE) {
    throw new Refusal(
      "bad_link",
      _("This is not the link of a club or of a game. Copy it whole, then paste it again."),
    );
  }
  const code = encodeURIComponent(text.replace(/[\s./\\]/g, "") || "-");
  return `/g/${(await request<{ id: string }>(`/api/codes/${code}`)).id}`;
}

export function JoinForm({ code, placeholder }: { code?: string; placeholder?: string }) {
  const join = async (fields: FormData) => location.assign(await addressOf(String(fields.get("code"))));
  return (
    <form id="code-form" class="stack" onSubmit={joining.submitting(join)}>
      <div class="with-button">
        <input
          id="code"
          name="code"
          defaultValue={code}
          aria-label={_("A friend's code, or a link")}
          placeholder={placeholder ?? _("A friend's code")}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
        />
        <button type="submit" class="button">
          {_("Join")}
        </button>
      </div>
      <Problem of={joining} />
    </form>
  );
}
