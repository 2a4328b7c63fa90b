// An observation table over the answers that the student has had. It asks nothing itself.
import {hasStateOutputs, labelsTransitions, same} from "../shared/model.js";

export const has = (words, word) => words.some((each) => same(each, word));

export const firstTable = (exercise) =>
  ({prefixes: [[]], suffixes: labelsTransitions(exercise) ? exercise.input_names.map((symbol) => [symbol]) : [[]]});

export class Observations {
  constructor(exercise, {prefixes, suffixes}, answerTo) {
    Object.assign(this, {kind: exercise.kind, alphabet: exercise.input_names, prefixes, suffixes, answerTo});
    this.border = prefixes.flatMap((prefix) => this.alphabet.map((symbol) => [...prefix, symbol]))
      .filter((word) => !has(prefixes, word));
  }

  // A DFA's verdict, a Moore machine's last output, or a Mealy machine's outputs on the suffix; undefined if it is not known.
  cell(prefix, suffix) {
    const answer = this.answerTo([...prefix, ...suffix]);
    if (hasStateOutputs(this)) return answer?.[answer.length - 1];
    return labelsTransitions(this) ? answer?.slice(prefix.length) : answer;
  }

  row(prefix) {
    return JSON.stringify(this.suffixes.map((suffix) => this.cell(prefix, suffix)));
  }

  missing() {
    return [...this.prefixes, ...this.border].flatMap((prefix) =>
      this.suffixes.filter((suffix) => this.cell(prefix, suffix) === undefined).map((suffix) => [...prefix, ...suffix]));
  }

  // The rest need a full table.

  // The lower rows that equal no upper row.
  unclosed() {
    const upper = new Set(this.prefixes.map((prefix) => this.row(prefix)));
    return this.border.filter((word) => !upper.has(this.row(word)));
  }

  // {first, second, symbol, suffix}: two equal upper rows that differ after the symbol.
  inconsistency() {
    const states = this.states();
    for (const second of this.prefixes) {
      const first = states.get(this.row(second));
      for (const symbol of this.alphabet) {
        const suffix = this.suffixes.find((each) => !same(this.cell([...first, symbol], each), this.cell([...second, symbol], each)));
        if (suffix) return {first, second, symbol, suffix};
      }
    }
    return null;
  }

  // Each distinct upper row, with the first prefix that has it.
  states() {
    const states = new Map();
    for (const prefix of this.prefixes) if (!states.has(this.row(prefix))) states.set(this.row(prefix), prefix);
    return states;
  }

  // The hypothesis of a closed, consistent table, as draft.js has it.
  draft(noteOf) {
    const states = this.states();
    const ids = new Map([...states.keys()].map((row, id) => [row, id]));
    const rows = [...states.values()].map((access) => ({
      next: this.alphabet.map((symbol) => ids.get(this.row([...access, symbol]))),
      label: labelsTransitions(this) ? this.alphabet.map((symbol) => this.cell(access, [symbol])[0]) : this.cell(access, []),
      note: noteOf(access),
    }));
    return {start: 0, rows};
  }
}
