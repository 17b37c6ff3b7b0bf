/** Renaming, merging and separating players. */

import { request } from "../shared/api.js";
import { find, findAll, onSubmit } from "../shared/dom.js";
import { attempt } from "./actions.js";

const card = find("#names");

for (const form of findAll("form", card)) {
  onSubmit(form, (fields) =>
    attempt(card, async () => {
      const body = { name: card.dataset.name, ...Object.fromEntries(fields) };
      const { name } = await request(`/club/player/${form.dataset.edit}`, { body });
      const query = new URLSearchParams(location.search);
      query.set("name", name ?? card.dataset.name);
      location.replace(`/club/player?${query}`);
    }),
  );
}
