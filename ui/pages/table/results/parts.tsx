/** The pieces of a game's end that a challenge's end has too. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { _, number } from "../../../lib/i18n.ts";
import { Icon } from "../../../lib/icon.tsx";
import { table } from "../table.ts";

export { WaysOn } from "./rematch.tsx";

export function Winner({ title }: { title: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div class="winner">
      {table.status === "finished" && <Icon name="crown" />}
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
    </div>
  );
}

interface RankLineProps {
  rank: number | null;
  name: string;
  remark: string;
  total: number;
}

export function RankLine({ rank, name, remark, total }: RankLineProps) {
  return (
    <li data-rank={rank ?? undefined}>
      <span class="rank">{rank ?? "–"}</span>
      <span class="name">
        {name} <small>{remark}</small>
      </span>
      <b>{number(total)}</b>
    </li>
  );
}

/** Where to go from here; undefined for a moment. */
export function usePages() {
  const [pages, setPages] = useState<Awaited<ReturnType<typeof table.link.pages>>>();
  useEffect(() => void table.link.pages().then(setPages), []);
  return pages;
}

export function ReviewLink() {
  const pages = usePages();
  if (!pages || !table.link.id || table.realDice || table.status !== "finished") return null;
  return (
    <a id="review" class="button" href={pages.review}>
      <Icon name="chart" />
      {_("Luck or bad faith?")}
    </a>
  );
}
