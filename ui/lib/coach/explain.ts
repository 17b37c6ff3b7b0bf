/**
 * Why one move is better than another, by the same yardstick for both.
 *
 * Where a box is written, the yardstick is what each move adds to the total that she expected before the turn,
 * so the two figures differ by the cost. Between two holds it is the chance of the same goals.
 */

import type { AnalysedOption, Analysis, Ending } from "../../solver/types.js";
import { boxName, theBox } from "../box-names.ts";
import { _, percent } from "../i18n.ts";
import type { Kit } from "../kit.ts";
import { balance, explainWrite, type Tone, type Write } from "./explain-write.ts";
import {
  chanceOf,
  columnName,
  describeGoal,
  endingsAbove,
  endingsBelow,
  type Goal,
  goalsOf,
  meanGain,
} from "./goals.ts";
import { isOrdered } from "./habits.ts";
import { costOf, highest, VISIBLE_COST } from "./moves.ts";

/** What to say under each of two moves. */
export interface Comparison {
  played: string;
  better: string;
}

/** Below this cost, whole points would hide the difference. */
const FINE_COST = 2;
/** A second goal is named if it weighs this share of the first: for a hold alone, and between two holds. */
const SECOND_AIM_SHARE = 0.25;
const SECOND_GOAL_SHARE = 0.6;
const NOTABLE_CHANCE = 0.03;
const FAINTEST_HOPE = 0.01;

const isWrite = (option: AnalysedOption): option is Write => "write" in option;
const paragraph = (sentences: string[]) => sentences.filter(Boolean).join(" ");

function leading(goals: Goal[], share: number): Goal[] {
  return goals.slice(0, 2).filter(({ weight }) => weight >= share * goals[0].weight);
}

function listed(kit: Kit, goals: Goal[]): string {
  return goals.map(({ ending, chance }) => `${describeGoal(kit, ending)} (${percent(chance)})`).join(", ");
}

function movesOn(kit: Kit, { write }: Write): string {
  const { boxes } = kit.layout;
  const next = boxes.find(({ after }) => after !== null && boxes[after].name === write)?.name;
  return next ? _("It opens {box}.", { box: theBox(kit, next) }) : "";
}

/** The best move, with nothing to compare it to. */
export function explainBest(kit: Kit, analysis: Analysis): string {
  const [best] = analysis.options;
  if (analysis.approximate) return "";
  if (!isWrite(best)) {
    const aims = listed(
      kit,
      leading(goalsOf(kit, best.endings, [], meanGain(best.endings)), SECOND_AIM_SHARE),
    );
    return aims && _("Going for: {aims}.", { aims });
  }
  if (best.chance !== undefined) return "";
  return paragraph([
    ...explainWrite(kit, analysis, best, { isBetter: true, decimals: 0 }),
    movesOn(kit, best),
  ]);
}

/** A hold that has two of a face, or that face alone, is after that face. Says so if no box will take it. */
function uselessDice(kit: Kit, analysis: Analysis, played: AnalysedOption, better: AnalysedOption): string {
  if (!("keep" in played)) return "";
  const { keep } = played;
  const countOf = (face: number) => keep.filter((each) => each === face).length;
  const face = highest(keep, countOf);
  if (!face || countOf(face) < Math.min(2, keep.length)) return "";
  if ("keep" in better && better.keep.includes(face)) return "";
  const { boxes, columns, rows } = kit.layout;
  const isReachable = ({ name, needs_sec, column }: (typeof boxes)[number]) =>
    name in analysis.scales && !needs_sec && !columns[column].announce;
  const reachable = boxes.filter(isReachable);
  if (!rows.some((row) => row.face === face) || reachable.some(({ row }) => rows[row].face === face))
    return "";
  if (reachable.length === 1 && rows[reachable[0].row].face)
    return _("The {face}s are useless: only {box} can take this turn.", {
      face,
      box: boxName(kit, reachable[0].name),
    });
  return _("No box of {face}s can take this turn.", { face });
}

function riskOfStriking(played: Ending[], better: Ending[]): string {
  const [risk, less] = [played, better].map((endings) => chanceOf(endings.filter(({ points }) => !points)));
  if (risk - less < NOTABLE_CHANCE) return "";
  return _("Risk of striking a box: {chance} instead of {other}.", {
    chance: percent(risk),
    other: percent(less),
  });
}

function onAverage({ endings }: AnalysedOption, tone: Tone): string {
  return _("On average, {balance}.", { balance: balance(meanGain(endings), tone) });
}

/** Neither move ends the turn. */
function compareHolds(
  kit: Kit,
  analysis: Analysis,
  played: AnalysedOption,
  better: AnalysedOption,
  decimals: number,
): Comparison {
  const bar = meanGain(played.endings);
  const goals = leading(goalsOf(kit, better.endings, played.endings, bar), SECOND_GOAL_SHARE).filter(
    ({ chance, otherChance }) => percent(chance) !== percent(otherChance),
  );
  const [hers] = goalsOf(kit, played.endings, better.endings, bar);
  const chances = ({ ending, chance, otherChance }: Goal) => ({
    goal: describeGoal(kit, ending),
    more: percent(chance),
    less: percent(otherChance),
  });
  const hersIsNotable = hers && hers.chance - hers.otherChance >= NOTABLE_CHANCE;
  const remarks = [
    "announce" in played ? _("You must then write there, whatever the dice.") : "",
    uselessDice(kit, analysis, played, better),
    ...goals.map((goal) => _("Chance of {goal}: {less} instead of {more}.", chances(goal))),
    riskOfStriking(played.endings, better.endings),
    hersIsNotable
      ? _("Going for {goal} ({more} against {less}) does not make up for it.", chances(hers))
      : "",
  ];
  if (goals.length)
    return { played: paragraph(remarks), better: _("Going for: {aims}.", { aims: listed(kit, goals) }) };
  if (played.chance !== undefined) return { played: "", better: "" };
  return {
    played: paragraph([onAverage(played, { isBetter: false, decimals }), ...remarks.slice(0, -1)]),
    better: onAverage(better, { isBetter: true, decimals }),
  };
}

/** Playing on, against a write that is there for the taking. */
function againstWriting(kit: Kit, option: AnalysedOption, write: Write, tone: Tone): string[] {
  const [{ gain }] = write.endings;
  const better = chanceOf(endingsAbove(option.endings, gain));
  const worse = chanceOf(endingsBelow(option.endings, gain));
  const goals = goalsOf(kit, option.endings, [], Math.max(gain, meanGain(option.endings)));
  const aims = listed(kit, goals.filter(({ chance }) => chance >= FAINTEST_HOPE).slice(0, 1));
  if (tone.isBetter)
    return [
      worse
        ? _("Playing on does better {better} of the time.", { better: percent(better) })
        : _("Playing on risks nothing."),
      aims && _("Going for: {aims}.", { aims }),
      onAverage(option, tone),
    ];
  return [
    better
      ? _("Playing on does worse {worse} of the time.", { worse: percent(worse) })
      : _("Playing on cannot do better."),
    aims && _("Hoping for {aims} does not pay.", { aims }),
    onAverage(option, tone),
  ];
}

/** What the figures of two moves leave unsaid, when the better one is a write. */
function lesson(kit: Kit, played: AnalysedOption, better: Write): string {
  const column = columnName(kit, better.write);
  const needsSec = (box: string) => kit.boxes.get(box)?.needs_sec;
  if (!isWrite(played))
    return "keep" in played &&
      needsSec(better.write) &&
      (played.keep.length || kit.layout.sec === "first_throw")
      ? _("{column} closes as soon as you throw again.", { column })
      : movesOn(kit, better);
  const isSameRow = kit.row(played.write) === kit.row(better.write);
  const isFree = (box: string) => !isOrdered(kit, box) && !needsSec(box);
  if (isSameRow && isFree(played.write) && !isFree(better.write))
    return _("{column} is harder to fill, and {box} can wait.", { column, box: boxName(kit, played.write) });
  return movesOn(kit, better);
}

/** Why the position's best move is better than `played`. Both texts are empty if the figures cannot be trusted. */
export function compare(kit: Kit, analysis: Analysis, played: AnalysedOption): Comparison {
  const [better] = analysis.options;
  if (analysis.approximate) return { played: "", better: "" };
  const cost = costOf({ played, better });
  const decimals = cost < FINE_COST ? 1 : 0;
  const isClose = played.chance === undefined ? cost < VISIBLE_COST : played.chance === better.chance;
  if (isClose) return { played: _("It comes to the same."), better: explainBest(kit, analysis) };
  if (!isWrite(played) && !isWrite(better)) return compareHolds(kit, analysis, played, better, decimals);
  // With a target or rivals, the chance beside each move is all that there is to say of a box.
  if (played.chance !== undefined) return { played: "", better: explainBest(kit, analysis) };
  const explain = (option: AnalysedOption, other: AnalysedOption, isBetter: boolean) =>
    isWrite(option)
      ? explainWrite(kit, analysis, option, { isBetter, decimals })
      : againstWriting(kit, option, other as Write, { isBetter, decimals });
  return {
    played: paragraph(explain(played, better, false)),
    better: paragraph([...explain(better, played, true), isWrite(better) ? lesson(kit, played, better) : ""]),
  };
}
