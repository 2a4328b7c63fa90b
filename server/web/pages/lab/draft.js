// A hypothesis as it is being edited: {start, rows}, where a row is {next, label, note}. `next`
// holds a state, or null, for each column; `start` too may be null.
// The label is whether a DFA's state accepts, a Mealy state's outputs, a Moore state's output,
// or an OBDD node's variable. An OBDD's row i is node i + 2.
import {SINKS, isAcceptor, isObdd, labelsTransitions, traitsOf} from "../shared/model.js";

/* Limit (labs): on a student's page, the rows of her hypothesis and the upper rows of her
 * observation table. */
export const SB_MAX_PAGE_ROWS = 64;

export const firstId = (exercise) => (isObdd(exercise) ? SINKS : 0);

export function nameOf(exercise, id) {
  if (!isObdd(exercise)) return `q${id}`;
  return id < SINKS ? String(id) : `n${id - SINKS + 1}`;
}

export function addRow(exercise, {rows}) {
  const {inputs} = exercise;
  const blanks = (length) => Array(length).fill(null);
  const variable = Math.min(inputs - 1, (rows[rows.length - 1]?.label ?? -1) + 1);
  const label = {acceptance: false, output: labelsTransitions(exercise) ? blanks(inputs) : null, variable}[traitsOf(exercise).label];
  rows.push({next: blanks(isObdd(exercise) ? 2 : inputs), label, note: ""});
}

export function blankDraft(exercise) {
  const draft = {start: firstId(exercise), rows: []};
  addRow(exercise, draft);
  return draft;
}

export function removeRow(exercise, draft, id) {
  const renumber = (other) => (other === id ? null : other > id ? other - 1 : other);
  draft.rows.splice(id - firstId(exercise), 1);
  draft.rows.forEach((row) => (row.next = row.next.map(renumber)));
  draft.start = renumber(draft.start);
}

// Whether an OBDD's node may lead to another: it must test a later variable.
export const mayFollow = ({rows}, row, id) => id < SINKS || rows[id - SINKS].label > row.label;

export function setVariable(draft, row, variable) {
  row.label = variable;
  for (const each of draft.rows) each.next = each.next.map((id) => (id !== null && mayFollow(draft, each, id) ? id : null));
}

// {model, gaps}: its model JSON, and how many choices are still to be made.
export function modelOf(exercise, {start, rows}) {
  const {kind, inputs, input_names: alphabet} = exercise;
  const gaps = rows.flatMap(({next, label}) => [...next, label].flat()).concat([start]).filter((cell) => cell === null).length;
  if (isObdd(exercise)) return {gaps, model: {kind, variables: inputs, root: start, nodes: rows.map((row) => [row.label, ...row.next])}};
  const model = {kind, alphabet, initial: start, transitions: rows.map(({next}) => next)};
  if (isAcceptor(exercise)) model.accepting = rows.flatMap(({label}, state) => (label ? [state] : []));
  else model.outputs = rows.map(({label}) => label);
  return {gaps, model};
}
