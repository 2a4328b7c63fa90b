// What the students' and the lecturer's pages share: exercises, queries and the clock.
import {badge, count, duration, fill, h, table} from "./dom.js";
import {drawModel} from "./draw.js";
import {hasOutputs, isObdd, traitsOf, wordText} from "./model.js";

const MOST_QUERIES = 20000; // read from a record
const MORE_ROWS = 300; // shown of them at first, and at each asking for more
const LONGEST_WORD = 120;

export const variablesOf = (exercise) =>
  Array.from({length: exercise.inputs}, (_, i) => exercise.input_names[i] ?? `x${i}`);

// "DFA over {a, b} with 4 states".
export function summary(exercise) {
  const {size} = exercise;
  const inputs = isObdd(exercise) ? variablesOf(exercise) : exercise.input_names;
  const sized = isObdd(exercise) ? `${count(size, "node")}, counting 0 and 1` : count(size, "state");
  const listed = isObdd(exercise) ? inputs.join(", ") : `{${inputs.join(", ")}}`;
  return `${traitsOf(exercise).title} over ${listed}${size ? ` with ${sized}` : ""}`;
}

export function shownWord(exercise, word) {
  const text = wordText(word, exercise.input_names);
  return text.length > LONGEST_WORD ? `${text.slice(0, LONGEST_WORD)}…` : text;
}

export function shownAnswer(exercise, answer) {
  if (hasOutputs(exercise)) return h("span", {class: "mono"}, answer.slice(0, LONGEST_WORD).join(" ") || "ε");
  if (isObdd(exercise)) return badge(answer ? "good" : "plain", answer ? "1" : "0");
  return answer ? badge("good", "✓ accepted") : badge("plain", "✗ rejected");
}

// An attempt's queries, oldest first. `page` makes the call, given `from`.
export async function readQueries(page) {
  const queries = [];
  for (let from = 0; from !== null && queries.length < MOST_QUERIES;) {
    const result = await page(from);
    queries.push(...result.queries.filter(({type}) => type === "membership" || type === "equivalence"));
    from = result.next;
  }
  return queries;
}

function queryTable(exercise, queries, first, mark) {
  const row = (query, number) => {
    const word = query.word ?? query.counterexample;
    const cells = word === null ? h("td", {colspan: 2}, badge("good", "★ correct hypothesis")) : [
      h("td", {}, h("span", {class: "mono word"}, shownWord(exercise, word)), " ",
        query.counterexample && badge("warn", "counterexample")),
      h("td", {}, shownAnswer(exercise, query.answer), " ", mark(word, query.answer))];
    return h("tr", {}, h("td", {class: "muted number place"}, number), cells);
  };
  return table("Queries and answers", ["#", isObdd(exercise) ? "Assignment" : "Word", "Answer"],
    queries.slice(first).map((query, i) => row(query, first + i + 1)).reverse());
}

// Gives show(queries, mark), which lists them in `element`, the latest first, or else says `none`.
// `mark` may add something to the row of a word and its answer.
export function queryList(element, exercise, none) {
  let rows = MORE_ROWS;
  return function show(queries, mark = () => null) {
    const first = Math.max(0, queries.length - rows);
    const more = () => {
      rows += MORE_ROWS;
      show(queries, mark);
    };
    fill(element, queries.length ? queryTable(exercise, queries, first, mark) : h("p", {class: "empty"}, none),
      first > 0 && h("p", {class: "row apart muted small"}, `Showing the last ${rows} of ${count(queries.length, "query", "queries")}.`,
        h("button", {id: "earlier", class: "small repeats", onclick: more}, "Show earlier ones")));
  };
}

export const targetView = ({target, solution}) => [
  solution && h("p", {}, solution),
  target && drawModel(target),
];

// Keeps the server's time, whatever this machine's clock says.
export class Clock {
  constructor() {
    this.face = h("span", {id: "clock"});
    this.set(Date.now(), 0);
    setInterval(() => this.show(), 1000);
  }

  set(now, ends) {
    Object.assign(this, {ahead: now - performance.now(), ends});
    this.show();
  }

  now() {
    return this.ahead + performance.now();
  }

  left() {
    return this.ends ? this.ends - this.now() : Infinity;
  }

  show() {
    const left = this.left();
    const days = Math.floor(left / 864e5);
    if (left === Infinity) this.face.textContent = "No limit";
    else this.face.textContent = left <= 0 ? "Over" : days > 1 ? `${days} days` : duration(left);
  }
}
