/** A value network: two gated layers and a linear shortcut, over the inputs of `features.py`. */

import { Outlook, OUTLOOK_SIZE } from "./outlook.js";
import { countBits, shifted, sum, turnsLeft } from "./rules.js";
import { readWeights } from "./weights.js";

/** @import { Rules, State, Write } from "./rules.js" */

// Counts come as powers of these.
const BOXES_LEFT = [0, 0.5, 0.8];
const TURNS_LEFT = [1, 0.5, 0.8, 0.93];
const INPUTS_MULTIPLE = 32;
/** Training seldom shows a column alone, so the network values it roughly. This much of the whole sheet's
 * view makes up for it: benchmarks/phone_strength.py then finds the weaker bots' usual means. */
const WHOLE_SHARE = 0.08;

/** The lines of a matrix that `addLines` is to add, and their factors. No layer is wider. */
const lines = new Int32Array(1024);
const factors = new Float64Array(lines.length);

export class Network {
  /** @param {Rules} rules @param {ArrayBuffer} file */
  constructor(rules, file) {
    const { rows, columns, bonus } = rules;
    this.rules = rules;
    this.block = rows.length + OUTLOOK_SIZE + BOXES_LEFT.length;
    const size =
      Math.ceil((columns.length * this.block + TURNS_LEFT.length) / INPUTS_MULTIPLE) * INPUTS_MULTIPLE;
    this.weights = readWeights(file, rules.fingerprint, size);
    this.scale = (sum(rows.map((row) => Math.max(...row.possible))) + bonus.points) / rows.length;

    const faces = rows.map((row) => row.face).filter(Boolean);
    /** @type {Record<string, Outlook>} */
    const outlooks = {
      any: new Outlook(bonus, null),
      down: new Outlook(bonus, faces),
      up: new Outlook(bonus, [...faces].reverse()),
    };
    this.outlooks = columns.map(({ order }) => outlooks[order]);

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
      const missing = state.missing[column];
      const writes = this.rules.allowed(column, open).map(({ index, row, bit }) => {
        let [valued, worth] = [-1, 0];
        const after = this.rules.outcomes(row, open, missing).map(({ left, gain }) => {
          if (turns && left !== valued) {
            this.#encode(column, open ^ bit, left);
            [valued, worth] = [left, this.#value()];
          }
          return worth + gain;
        });
        return { box: index, after };
      });
      this.#encode(column, open, missing);
      return writes;
    });
  }

  /** Stands in for `ColumnSum.changes`, which takes seconds: each column is valued with the others full.
   * @param {State} state @returns {Write[]} */
  changes(state) {
    const alone = state.open.flatMap((_, column) => {
      /** @param {number[]} numbers */
      const only = (numbers) => numbers.map((number, at) => (at === column ? number : 0));
      return this.#changes({ open: only(state.open), missing: only(state.missing) });
    });
    return this.#changes(state).map(({ box, after }, at) => ({
      box,
      after: after.map((whole, count) => WHOLE_SHARE * whole + (1 - WHOLE_SHARE) * alone[at].after[count]),
    }));
  }

  /** @param {State} state */
  #changes(state) {
    this.#start(state, turnsLeft(state));
    const future = this.#value();
    return shifted(this.writes(state), -future);
  }

  /** Begin afresh, so that no rounding is carried from one sheet to the next.
   * @param {State} state @param {number} turns */
  #start({ open, missing }, turns) {
    this.summed.fill(0);
    this.sums.fill(0);
    open.forEach((rows, column) => this.#encode(column, rows, missing[column]));
    TURNS_LEFT.forEach((base, at) => (this.inputs[open.length * this.block + at] = base ** turns));
  }

  /** @param {number} column @param {number} open @param {number} missing */
  #encode(column, open, missing) {
    const { inputs, rules } = this;
    let at = column * this.block;
    let faces = 0;
    for (let row = 0; row < rules.rows.length; row++) {
      const flag = (open >> row) & 1;
      inputs[at++] = flag;
      faces |= (flag << rules.rows[row].face) >> 1;
    }
    this.outlooks[column].encode(faces, missing, inputs, at);
    at += OUTLOOK_SIZE;
    for (const base of BOXES_LEFT) inputs[at++] = base ** countBits(open);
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
