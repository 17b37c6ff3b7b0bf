/** What a server shows for an address that it refuses. */

import { Dice } from "../../lib/dice.tsx";
import { Frame } from "../../lib/frame.tsx";
import { _ } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";

show(
  <Frame title={_("No dice")} width="narrow">
    <section class="card centered">
      <div aria-hidden="true">
        <Dice faces={[1, 2, 3, 4, 6]} large />
      </div>
      <h1>{_("No dice")}</h1>
      <p>{document.documentElement.dataset.refusal}</p>
      <a class="button primary" href="/">
        {_("Back to the home page")}
      </a>
    </section>
  </Frame>,
);
