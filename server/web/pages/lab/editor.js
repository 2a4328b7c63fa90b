// The transition table, or an OBDD's node table.
import {variablesOf} from "../shared/classroom.js";
import {byId, h, table} from "../shared/dom.js";
import {isAcceptor, isObdd, labelsTransitions} from "../shared/model.js";
import {SB_MAX_PAGE_ROWS, addRow, firstId, mayFollow, nameOf, removeRow, setVariable} from "./draft.js";

// `choices` are [value, text] pairs. Null shows as a question mark.
function chooser(id, label, choices, value, onChoice) {
  const onchange = ({target}) => onChoice(choices[target.value][0]);
  return h("select", {id, class: ["mono", value === null && "gap"], "aria-label": label, onchange},
    value === null && h("option", {value: "", selected: true, disabled: true}, "?"),
    choices.map(([each, text], place) => h("option", {value: place, selected: each === value}, text)));
}

class Editor {
  constructor(exercise, draft, onChange) {
    Object.assign(this, {exercise, draft, onChange, obdd: isObdd(exercise)});
    this.ids = Array.from({length: firstId(exercise) + draft.rows.length}, (_, id) => id);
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

  successor(row, id, column) {
    const {exercise, draft, obdd} = this;
    const where = `${nameOf(exercise, id)} on ${obdd ? column : exercise.input_names[column]}`;
    const ids = this.ids.filter((other) => !obdd || mayFollow(draft, row, other));
    const outputs = exercise.output_names.map((name) => [name, name]);
    return h("td", {}, h("div", {class: "cell"},
      chooser(`next-${id}-${column}`, `From ${where}, go to`, this.named(ids), row.next[column], this.edit((to) => (row.next[column] = to))),
      labelsTransitions(exercise) &&
        chooser(`output-${id}-${column}`, `Output of ${where}`, outputs, row.label[column], this.edit((to) => (row.label[column] = to)))));
  }

  label(row, id) {
    const name = nameOf(this.exercise, id);
    if (labelsTransitions(this.exercise)) return null;
    if (this.obdd) {
      const variables = [...variablesOf(this.exercise).entries()];
      return h("td", {}, chooser(`label-${id}`, `${name} tests`, variables, row.label, this.edit((to) => setVariable(this.draft, row, to))));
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
    return ["State", ...(isAcceptor(this.exercise) ? ["Accepts"] : []), ...this.exercise.input_names.map((name) => `On ${name}`)];
  }

  view() {
    const {exercise, draft, obdd} = this;
    const last = h("th", {}, h("span", {class: "unseen"}, "Remove"));
    return [
      table(obdd ? "Node table" : "Transition table", [...this.headings(), last],
        draft.rows.map((row, i) => this.row(row, firstId(exercise) + i))),
      h("div", {class: "row apart"},
        h("button", {id: "add-row", class: "small", disabled: draft.rows.length >= SB_MAX_PAGE_ROWS, onclick: this.edit(() => addRow(exercise, draft))},
          obdd ? "+ Add a node" : "+ Add a state"),
        h("label", {class: "row muted small"}, "Start at",
          chooser("start", null, this.named(this.ids), draft.start, this.edit((to) => (draft.start = to))))),
    ];
  }
}

export const editor = (exercise, draft, onChange) => new Editor(exercise, draft, onChange).view();
