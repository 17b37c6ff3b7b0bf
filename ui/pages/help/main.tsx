/** The players' manual, which `ui/build-manual.js` makes from docs/players. */

import { useLayoutEffect } from "preact/hooks";
import { request } from "../../lib/api.ts";
import { Frame } from "../../lib/frame.tsx";
import { _, language } from "../../lib/i18n.ts";
import { show } from "../../lib/page.tsx";
import { asset } from "../../lib/places.ts";
import { Loaded, Loading } from "../../lib/task.tsx";
import "./help.css";

interface Text {
  title: string;
  opening: string;
  chapters: { anchor: string; title: string; html: string }[];
}

/** The HTML is the build's own, and holds nothing that a player has typed. */
function Prose({ html }: { html: string }) {
  const __html = html.replaceAll('src="pictures/', `src="${asset("manual/pictures/")}`);
  return <div class="prose stack" dangerouslySetInnerHTML={{ __html }} />;
}

function Manual({ title, opening, chapters }: Text) {
  // The browser looked for the address's anchor before the text had come.
  useLayoutEffect(() => {
    const asked = chapters.find(({ anchor }) => `#${encodeURIComponent(anchor)}` === location.hash);
    if (asked) document.getElementById(asked.anchor)?.scrollIntoView();
  }, [chapters]);
  return (
    <>
      <h1>{title}</h1>
      <div class="card">
        <Prose html={opening} />
        <nav id="contents" aria-label={_("Contents")}>
          {chapters.map(({ anchor, title }) => (
            <a href={`#${anchor}`}>{title}</a>
          ))}
        </nav>
      </div>
      {chapters.map(({ anchor, title, html }) => (
        <section id={anchor} class="card chapter">
          <h2>{title}</h2>
          <Prose html={html} />
          <a class="to-contents" href="#contents">
            {_("Contents")}
          </a>
        </section>
      ))}
    </>
  );
}

const state = new Loading(() => request<Text>(asset(`manual/${language}.json`)));

show(
  <Frame title={_("Help")} width="medium">
    <Loaded from={state}>{(text) => <Manual {...text} />}</Loaded>
  </Frame>,
);
