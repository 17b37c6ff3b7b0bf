/** Turn the players' manual into what the help page shows: its chapters in each language, and its pictures. */

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";

const SOURCES = { fr: "mode-d-emploi.md", en: "manual.md" };

const markdown = new Marked({
  renderer: {
    /** The app has none of the other documents, so a link to one keeps only its words. */
    link({ href, tokens }) {
      return href.startsWith("#") ? false : this.parser.parseInline(tokens);
    },
  },
});

/** The anchor that GitHub gives a heading, so that one link serves in both places. */
function anchorOf(title) {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");
}

function chapterOf(text) {
  const [title, ...lines] = text.split(/\r?\n/);
  return { anchor: anchorOf(title), title, html: markdown.parse(lines.join("\n")) };
}

export function buildManual(sources, folder) {
  cpSync(join(sources, "pictures"), join(folder, "pictures"), { recursive: true });
  for (const [language, name] of Object.entries(SOURCES)) {
    const [, ...parts] = readFileSync(join(sources, name), "utf8").split(/^##? /m);
    const [{ title, html: opening }, ...chapters] = parts.map(chapterOf);
    writeFileSync(join(folder, `${language}.json`), JSON.stringify({ title, opening, chapters }));
  }
}
