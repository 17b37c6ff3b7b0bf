/** A value network: two gated layers and a linear shortcut, over the inputs of `features.py`. */

import { MISSING, YAM_SCORED } from "./memo.js";
import { Outlook, OUTLOOK_SIZE } from "./outlook.js";
import { Prospects } from "./prospects.js";
import { countBits, shifted, sum, turnsLeft } from "./rules.js";
import { readWeights } from "./weights.js";

/** @import { Rules, State, Write } from "./rules.js" */

// Counts come as powers of these.
const BOXES_LEFT = [0, 0.5, 0.8];
const TURNS_LEFT = [1, 0.5, 0.8, 0.93];
const INPUTS_MULTIPLE = 32;
const DIFFERENCE_SIZE = 12;
const HOPEFUL_PLAYER = 2;
/** Training seldom shows a column alone, so the network values it roughly. This much of the whole sheet's
 * view makes up for it: benchmarks/phone_strength.py then finds the weaker bots' usual means. */
const WHOLE_SHARE = 0.08;

/** The lines of a matrix that `addLines` is to add, and their factors. No layer is wider. */
const lines = new Int32Array(1024);
const factors = new Float64Array(lines.length);

export class Network {
  /** @param {Rules} rules @param {ArrayBuffer} file */
  constructor(rules, file) {
    const { rows, columns, bonus, difference, joker } = rules;
    this.rules = rules;
    this.block = rows.length + OUTLOOK_SIZE + BOXES_LEFT.length;
    this.block += (difference.rows && DIFFERENCE_SIZE) + Math.sign(joker.extra);
    const size =
      Math.ceil((columns.length * this.block + TURNS_LEFT.length) / INPUTS_MULTIPLE) * INPUTS_MULTIPLE;
    this.weights = readWeights(file, rules.fingerprint, size);
    /** @param {number} bits */
    const pointsOf = (bits) => rows.filter((_, at) => (bits >> at) & 1).map((row) => row.possible);
    const spans = pointsOf(difference.plus | difference.minus).map(
      (points) => Math.max(...points) - points[0],
    );
    this.mostFactor = Math.max(1, ...pointsOf(difference.times).flat());
    this.mostGap = Math.max(1, ...spans);
    const product = difference.times && this.mostFactor * this.mostGap;
    const most = sum(rows.map((row) => Math.max(...row.possible))) + bonus.most + product;
    this.scale = (most / rows.length) * (sum(columns.map(({ weight }) => weight)) / columns.length);

    const distinct = [...new Set(columns.map(({ starts }) => starts))];
    const outlooks = distinct.map((starts) => new Outlook(bonus, orderOfFaces(rules, starts)));
    this.outlooks = columns.map(({ starts }) => outlooks[distinct.indexOf(starts)]);
    this.prospects = difference.rows ? new Prospects(rules) : null;

    this.inputs = new Float64Array(size);
    /** The inputs that `sums` stands for. */
    this.summed = new Float64Array(size);
    this.sums = new Float64Array(2 * this.weights.width);
    this.topSums = new Float64Array(this.weights.bias.length);
  }

  /** @param {State} state @returns {Write[]} */
  writes(state) {
    const turns = turnsLeft(state) - 1;
    this.#start(state, turns);
    return state.open.flatMap((open, column) => {
      const writes = this.rules.allowed(column, open).map(({ index, bit }) => {
        let [valued, worth] = [-1, 0];
        const after = this.rules.follow(state, index).map(({ memo, gain }) => {
          if (turns && memo !== valued) {
            this.#encode(column, open ^ bit, memo);
            [valued, worth] = [memo, this.#value()];
          }
          return worth + gain;
        });
        return { box: index, after };
      });
      this.#encode(column, open, state.memo[column]);
      return writes;
    });
  }

  /** Stands in for `ColumnSum.changes`, which takes seconds: each column is valued with the others full.
   * @param {State} state @returns {Write[]} */
  changes(state) {
    const alone = state.open.flatMap((_, column) => {
      /** @param {number[]} numbers */
      const only = (numbers) => numbers.map((number, at) => (at === column ? number : 0));
      return this.#changes({ open: only(state.open), memo: only(state.memo) });
    });
    return this.#changes(state).map(({ box, after }, at) => ({
      box,
      after: after.map(
        (whole, outcome) => WHOLE_SHARE * whole + (1 - WHOLE_SHARE) * alone[at].after[outcome],
      ),
    }));
  }

  /** The points to come. @param {State} state */
  future(state) {
    this.#start(state, turnsLeft(state));
    return this.#value();
  }

  /** @param {State} state */
  #changes(state) {
    const future = this.future(state);
    return shifted(this.writes(state), -future);
  }

  /** Begin afresh, so that no rounding is carried from one sheet to the next.
   * @param {State} state @param {number} turns */
  #start({ open, memo }, turns) {
    this.summed.fill(0);
    this.sums.fill(0);
    open.forEach((rows, column) => this.#encode(column, rows, memo[column]));
    TURNS_LEFT.forEach((base, at) => (this.inputs[open.length * this.block + at] = base ** turns));
  }

  /** @param {number} column @param {number} open @param {number} memo */
  #encode(column, open, memo) {
    const { inputs, rules } = this;
    let at = column * this.block;
    let faces = 0;
    for (let row = 0; row < rules.rows.length; row++) {
      const flag = (open >> row) & 1;
      inputs[at++] = flag;
      faces |= (flag << rules.rows[row].face) >> 1;
    }
    this.outlooks[column].encode(faces, memo & MISSING, inputs, at);
    at += OUTLOOK_SIZE;
    for (const base of BOXES_LEFT) inputs[at++] = base ** countBits(open);
    if (this.prospects) {
      inputs.fill(0, at, at + DIFFERENCE_SIZE);
      if (open & rules.difference.rows) inputs.set(this.#difference(open, this.prospects.of(open, memo)), at);
      at += DIFFERENCE_SIZE;
    }
    if (rules.joker.extra) inputs[at] = Math.sign(memo & YAM_SCORED);
  }

  /** The inputs of `_difference_outlook`. @param {number} open @param {ReturnType<Prospects["of"]>} prospects */
  #difference(open, { factors, floored, gaps }) {
    const rule = this.rules.difference;
    const [plus, minus, times] = [rule.plus, rule.minus, rule.times].map((bit) => Math.sign(open & bit));
    const [factor, gap] = [factors[HOPEFUL_PLAYER] / this.mostFactor, floored[HOPEFUL_PLAYER] / this.mostGap];
    return [
      ...factors.map((mean, player) => (mean * floored[player]) / this.scale),
      gaps[HOPEFUL_PLAYER] / this.scale,
      ...[factor * plus, factor * minus, factor, factor ** 2 * (plus | minus)],
      ...[times * gap, times * gap ** 2, gap],
    ];
  }

  /** A write changes few inputs, so the first layer only adds what changed since the last value. */
  #value() {
    const { inputs, summed, sums, topSums } = this;
    const { width, first, second, bias, output, shortcut } = this.weights;
    let value = 0;
    let count = 0;
    for (let input = 0; input < inputs.length; input++) {
      value += inputs[input] * shortcut[input];
      lines[count] = input;
      factors[count] = inputs[input] - summed[input];
      if (factors[count]) count++;
    }
    addLines(sums, first, count);
    summed.set(inputs);
    count = 0;
    for (let unit = 0; unit < width; unit++) {
      lines[count] = unit;
      factors[count] = sums[unit] * sums[width + unit];
      if (sums[unit] > 0) count++;
    }
    topSums.set(bias);
    addLines(topSums, second, count);
    for (let unit = 0; unit < output.length; unit++)
      if (topSums[unit] > 0) value += topSums[unit] * topSums[output.length + unit] * output[unit];
    return this.scale * value;
  }
}

/** The faces as a column takes them, or null if the player has a choice.
 * @param {Rules} rules @param {number} starts */
function orderOfFaces({ rows, faceRows }, starts) {
  const faces = rows.map((row) => row.face).filter(Boolean);
  const [first, last] = [faceRows & -faceRows, 2 ** Math.floor(Math.log2(faceRows))];
  if (starts && starts < 2 * first) return faces;
  return starts && starts % last === 0 ? faces.reverse() : null;
}

/** Add the first `count` of `lines`, each times its factor. Four at a time is twice as fast as one.
 * @param {Float64Array} sums @param {Float32Array} matrix @param {number} count */
function addLines(sums, matrix, count) {
  const width = sums.length;
  for (; count % 4; count++) lines[count] = factors[count] = 0;
  for (let at = 0; at < count; at += 4) {
    const a = lines[at] * width;
    const b = lines[at + 1] * width;
    const c = lines[at + 2] * width;
    const d = lines[at + 3] * width;
    const ofA = factors[at];
    const ofB = factors[at + 1];
    const ofC = factors[at + 2];
    const ofD = factors[at + 3];
    for (let unit = 0; unit < width; unit++)
      sums[unit] +=
        ofA * matrix[a + unit] + ofB * matrix[b + unit] + ofC * matrix[c + unit] + ofD * matrix[d + unit];
  }
}
