/** A lobby's short link. The code is looked up through the API, which limits guesses. */

import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { addressOf, JoinForm, joining } from "../../lib/join-form.tsx";
import { show } from "../../lib/page.tsx";

const code = location.pathname.slice("/j/".length);

joining.run(async () => location.replace(await addressOf(code)));

show(
  <Frame title={_("Join")} width="narrow">
    <h1>{_("Join")}</h1>
    <div class="card">
      <JoinForm code={code} />
    </div>
  </Frame>,
);
