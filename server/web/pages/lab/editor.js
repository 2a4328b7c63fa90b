// The transition table, or an OBDD's node table.
import {variablesOf} from "../shared/classroom.js";
import {byId, fill, h, table} from "../shared/dom.js";
import {hasStateOutputs, isAcceptor, isObdd, labelsTransitions, same} from "../shared/model.js";
import {SB_MAX_PAGE_ROWS, addRow, firstId, mayFollow, nameOf, removeRow, setVariable} from "./draft.js";

// Menus are brought up to date in place. A new one would lose what she has typed into it so far.
export class Editor {
  constructor(exercise, draft, onChange) {
    Object.assign(this, {exercise, draft, onChange, obdd: isObdd(exercise), updates: []});
    this.ids = Array.from({length: firstId(exercise) + draft.rows.length}, (_, id) => id);
  }

  // Whether its controls are those that the draft needs.
  fits(draft) {
    return draft === this.draft && this.ids.length === firstId(this.exercise) + draft.rows.length;
  }

  update() {
    this.updates.forEach((update) => update());
  }

  // choices() gives [value, text] pairs. A value() of null shows as a question mark.
  chooser(id, label, choices, value, onChoice) {
    let shown;
    const onchange = this.edit(() => onChoice(shown[menu.value][0]));
    const menu = h("select", {id, class: "mono", "aria-label": label, onchange});
    this.updates.push(() => {
      if (!same(shown, choices())) {
        shown = choices();
        fill(menu, h("option", {value: -1, disabled: true, hidden: true}, "?"), shown.map(([, text], place) => h("option", {value: place}, text)));
      }
      menu.value = shown.findIndex(([each]) => each === value());
      menu.classList.toggle("gap", value() === null);
    });
    return menu;
  }

  // A handler that makes a change and reports it.
  edit(change) {
    return (value) => {
      change(value);
      this.onChange();
    };
  }

  named(ids) {
    return ids.map((id) => [id, nameOf(this.exercise, id)]);
  }

  outputChooser(id, where, value, onChoice) {
    return this.chooser(id, `Output of ${where}`, () => this.exercise.output_names.map((name) => [name, name]), value, onChoice);
  }

  successor(row, id, column) {
    const {exercise, draft, obdd} = this;
    const where = `${nameOf(exercise, id)} on ${obdd ? column : exercise.input_names[column]}`;
    const states = () => this.named(this.ids.filter((other) => !obdd || mayFollow(draft, row, other)));
    const next = this.chooser(`next-${id}-${column}`, `From ${where}, go to`, states, () => row.next[column], (to) => (row.next[column] = to));
    if (!labelsTransitions(exercise)) return h("td", {}, next);
    const output = this.outputChooser(`output-${id}-${column}`, where, () => row.label[column], (to) => (row.label[column] = to));
    return h("td", {}, h("div", {class: "cell"}, h("label", {}, "go to", next), h("label", {class: "output"}, "output", output)));
  }

  label(row, id) {
    const name = nameOf(this.exercise, id);
    if (labelsTransitions(this.exercise)) return null;
    if (hasStateOutputs(this.exercise)) return h("td", {}, this.outputChooser(`label-${id}`, name, () => row.label, (to) => (row.label = to)));
    if (this.obdd) {
      const variables = () => [...variablesOf(this.exercise).entries()];
      return h("td", {}, this.chooser(`label-${id}`, `${name} tests`, variables, () => row.label, (to) => setVariable(this.draft, row, to)));
    }
    return h("td", {}, h("input", {
      id: `label-${id}`, type: "checkbox", "aria-label": `${name} accepts`, checked: row.label,
      onchange: this.edit(({target}) => (row.label = target.checked)),
    }));
  }

  row(row, id) {
    const name = nameOf(this.exercise, id);
    const remove = () => {
      this.edit(() => removeRow(this.exercise, this.draft, id))();
      byId("add-row").focus();
    };
    return h("tr", {},
      h("th", {scope: "row", class: "mono"}, name, row.note && h("small", {}, row.note)),
      this.label(row, id),
      row.next.map((_, column) => this.successor(row, id, column)),
      h("td", {class: "number"}, (this.obdd || this.draft.rows.length > 1) &&
        h("button", {class: "quiet small", "aria-label": `Remove ${name}`, onclick: remove}, "✕")));
  }

  headings() {
    if (this.obdd) return ["Node", "Tests", "If 0", "If 1"];
    const label = labelsTransitions(this.exercise) ? [] : [isAcceptor(this.exercise) ? "Accepts" : "Output"];
    return ["State", ...label, ...this.exercise.input_names.map((name) => `On ${name}`)];
  }

  view() {
    const {exercise, draft, obdd} = this;
    const last = h("th", {}, h("span", {class: "unseen"}, "Remove"));
    const parts = [
      table(obdd ? "Node table" : "Transition table", [...this.headings(), last],
        draft.rows.map((row, i) => this.row(row, firstId(exercise) + i))),
      h("div", {class: "row apart"},
        h("button", {id: "add-row", class: "small repeats", disabled: draft.rows.length >= SB_MAX_PAGE_ROWS, onclick: this.edit(() => addRow(exercise, draft))},
          obdd ? "+ Add a node" : "+ Add a state"),
        h("label", {class: "row muted small"}, "Start at",
          this.chooser("start", null, () => this.named(this.ids), () => draft.start, (to) => (draft.start = to)))),
    ];
    this.update();
    return parts;
  }
}
