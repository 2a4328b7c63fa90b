// The optional observation table, which says where it is not closed or not consistent.
import {shownWord} from "../shared/classroom.js";
import {badge, byId, count, fill, h, scrollBox} from "../shared/dom.js";
import {hasOutputs, parseWord} from "../shared/model.js";
import {SB_MAX_PAGE_ROWS, modelOf} from "./draft.js";
import {Observations, firstTable, has} from "./observations.js";

/* Limit (labs): on a student's page, the columns of her observation table. */
const SB_MAX_PAGE_COLUMNS = 32;

const prefixesOf = (word) => word.map((_, i) => word.slice(0, i + 1));
const suffixesOf = (word) => word.map((_, i) => word.slice(word.length - 1 - i));

class TablePanel {
  constructor(bench) {
    Object.assign(this, {bench, work: bench.work, grid: scrollBox("Observation table")});
    this.undo = bench.undoButton("undo-table");
    [this.said, this.advice] = [h("div", {role: "alert"}), h("div", {id: "advice", class: "stack", role: "status"})];
    const ontoggle = () => {
      this.work.tableOpen = this.element.open;
      bench.changed();
    };
    this.element = h("details", {id: "observations", class: "card", open: this.work.tableOpen, ontoggle},
      h("summary", {}, h("h2", {}, "Observation table"), h("span", {class: "muted small"}, " optional")),
      h("div", {class: "observing"}, this.grid, h("div", {class: "stack"}, this.advice, this.said, this.adder())));
  }

  text(word) {
    return shownWord(this.bench.exercise, word);
  }

  word(word) {
    return h("b", {class: "mono"}, this.text(word));
  }

  // `part` is "prefixes" or "suffixes".
  add(part, words) {
    const list = this.work.table[part];
    const added = words.filter((word) => !has(list, word));
    if (list.length + added.length > (part === "prefixes" ? SB_MAX_PAGE_ROWS : SB_MAX_PAGE_COLUMNS)) {
      throw new Error(`The table holds at most ${SB_MAX_PAGE_ROWS} upper rows and ${SB_MAX_PAGE_COLUMNS} columns.`);
    }
    list.push(...added);
  }

  button(id, text, action, primary) {
    return h("button", {id, class: ["small", primary && "primary"], onclick: () => this.bench.perform(this.said, action)}, text);
  }

  adder() {
    const input = h("input", {id: "table-word", class: "mono", autocomplete: "off", autocapitalize: "none", spellcheck: "false"});
    const typed = () => parseWord(input.value, this.bench.exercise.input_names);
    const restart = () => (this.work.table = firstTable(this.bench.exercise));
    return h("div", {class: "stack adder"},
      h("label", {class: "field"}, "Add a word of your own", input),
      h("div", {class: "row"},
        this.button("add-prefix", "As a row", () => this.add("prefixes", prefixesOf(typed()))),
        this.button("add-suffix", "As a column", () => this.add("suffixes", [typed()].filter(({length}) => length))),
        this.button("restart", "Clear the table", restart), this.undo.element));
  }

  // The main button keeps its id, and so the focus, from one piece of advice to the next.
  advise(tone, heading, words, ...buttons) {
    return [h("p", {class: ["notice", tone]}, h("strong", {}, heading), " ", words),
      h("div", {class: "row"}, buttons.map(([text, action], i) => this.button(`advised-${i}`, text, action, i === 0)))];
  }

  adviseOnWholeTable(table) {
    const draft = table.draft((access) => this.text(access));
    const latest = this.bench.attempt.refutationOf(modelOf(this.bench.exercise, draft).model);
    const use = () => {
      this.work.draft = draft;
      byId("hypothesis").scrollIntoView({block: "nearest"});
    };
    if (latest) {
      return this.advise("info", "Closed and consistent,", ["but its machine gets the counterexample ", this.word(latest), " wrong."],
        ["Add its prefixes as rows", () => this.add("prefixes", prefixesOf(latest))],
        ["Add its suffixes as columns", () => this.add("suffixes", suffixesOf(latest))], ["Use it as it is", use]);
    }
    return this.advise("good", "Closed and consistent.", `It describes a machine with ${count(draft.rows.length, "state")}.`,
      ["Make it my hypothesis", use]);
  }

  adviceOn(table, {missing, unclosed, clash}) {
    if (missing.length) {
      return this.advise("info", `${count(missing.length, "cell")} to fill.`, "Choose a ? to ask its row followed by its column.",
        ["Ask them all", () => this.bench.ask(missing)]);
    }
    if (unclosed.length) {
      return this.advise("warn", "Not closed.", ["The row of ", this.word(unclosed[0]), " equals no upper row, so it reaches a new state."],
        ["Move it up", () => this.add("prefixes", [unclosed[0]])]);
    }
    if (!clash) return this.adviseOnWholeTable(table);
    const column = [clash.symbol, ...clash.suffix];
    return this.advise("warn", "Not consistent.",
      [this.word(clash.first), " and ", this.word(clash.second), " have equal rows, but after ", this.word([clash.symbol]),
        " they differ in column ", this.word(clash.suffix), "."],
      [`Add the column ${this.text(column)}`, () => this.add("suffixes", [column])]);
  }

  cell(table, prefix, suffix, id) {
    const value = table.cell(prefix, suffix);
    if (value === undefined) {
      const word = [...prefix, ...suffix];
      const button = this.button(id, "?", () => this.bench.ask([word]));
      button.setAttribute("aria-label", `Ask ${this.text(word)}`);
      return h("td", {}, button);
    }
    return h("td", {id, tabindex: -1, class: ["mono", value === true && "yes"]}, hasOutputs(table) ? [value].flat().join(" ") : Number(value));
  }

  rows(table, prefixes, part, markOf) {
    return h("tbody", {class: part}, prefixes.map((prefix, i) => h("tr", {class: markOf(prefix) && "flagged"},
      h("th", {scope: "row", class: "mono"}, this.text(prefix)),
      table.suffixes.map((suffix, j) => this.cell(table, prefix, suffix, `${part}-${i}-${j}`)),
      h("td", {class: "mark"}, markOf(prefix) && badge("warn", markOf(prefix))))));
  }

  show() {
    if (!this.element.open) return;
    this.undo.show();
    const table = new Observations(this.bench.exercise, this.work.table, (word) => this.bench.attempt.answerTo(word));
    const missing = table.missing();
    const [unclosed, clash] = missing.length ? [[], null] : [table.unclosed(), table.inconsistency()];
    fill(this.advice, this.adviceOn(table, {missing, unclosed, clash}));
    fill(this.grid, h("table", {},
      h("thead", {}, h("tr", {}, h("td"), table.suffixes.map((suffix) => h("th", {scope: "col", class: "mono"}, this.text(suffix))), h("td"))),
      this.rows(table, table.prefixes, "upper", (prefix) => clash && has([clash.first, clash.second], prefix) && "◀ not consistent"),
      this.rows(table, table.border, "lower", (prefix) => unclosed.includes(prefix) && "◀ not closed")));
  }
}

export const tablePanel = (bench) => new TablePanel(bench);
