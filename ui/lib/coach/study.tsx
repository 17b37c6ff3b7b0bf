/** What the review and the puzzles share: a position's sheet, and the wait for the solver. */

import type { ComponentChildren } from "preact";
import { RuleSet } from "../../engine/rules/ruleset.js";
import { Sheet as CheckedSheet } from "../../engine/rules/sheet.js";
import type { Option, Sheet as Written } from "../../solver/types.js";
import { Dice } from "../dice.tsx";
import { _ } from "../i18n.ts";
import type { Kit } from "../kit.ts";
import { Sheet, WrittenBox } from "../sheet.tsx";
import "./study.css";

interface Props {
  kit: Kit;
  written: Written;
  played?: Option;
  best?: Option;
  /** For the open boxes that no move marks. */
  drawOpenBox?: (name: string) => ComponentChildren;
}

const boxOf = (move?: Option) =>
  !move || "keep" in move ? null : "write" in move ? move.write : move.announce;

/** A sheet, marked where the moves go. */
export function PositionSheet({ kit, written, played, best, drawOpenBox }: Props) {
  function drawBox({ name }: { name: string }) {
    const move = [best, played].find((each) => boxOf(each) === name);
    if (move)
      return (
        <span class="box" data-box={name} data-move={move === best ? "best" : "played"}>
          {"write" in move ? move.points : "?"}
        </span>
      );
    return drawOpenBox && !(name in written) ? (
      drawOpenBox(name)
    ) : (
      <WrittenBox name={name} points={written[name]} />
    );
  }
  return (
    <div class="position">
      <Sheet kit={kit} sums={CheckedSheet.of(new RuleSet(kit.data), written)} drawBox={drawBox} />
    </div>
  );
}

export function Pondering() {
  return (
    <>
      <div class="pondering" aria-hidden="true">
        <Dice faces={[1, 2, 3, 4, 5]} large />
      </div>
      <p role="status">{_("The queen is going over every throw…")}</p>
    </>
  );
}
