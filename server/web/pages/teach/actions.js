// The lecturer's calls.
import {call} from "../shared/api.js";
import {targetView} from "../shared/classroom.js";
import {download, h} from "../shared/dom.js";

// Spreadsheets read a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK = "\ufeff";

export function openDialog(title, ...content) {
  const dialog = h("dialog", {class: "card", "aria-labelledby": "dialog-title", onclose: () => dialog.remove()},
    h("div", {class: "stack"},
      h("div", {class: "row apart"}, h("h2", {id: "dialog-title"}, title),
        h("button", {id: "dismiss", class: "small", onclick: () => dialog.close()}, "Close")),
      content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export class Actions {
  constructor(token) {
    this.token = token;
  }

  call(name, parameters) {
    return call(name, parameters, this.token);
  }

  // Makes the call and goes on with its result, or says why it was refused.
  perform(name, parameters, then) {
    return this.call(name, parameters).then(then, ({message}) => alert(message));
  }

  // With a `question`, it asks first.
  button(id, text, name, parameters, question) {
    const onclick = () => (!question || confirm(question)) && this.perform(name, parameters);
    return h("button", {id, class: "small", onclick}, text);
  }

  saveMarks() {
    this.perform("lab.marks", {}, ({lab, csv}) => download(`${lab}-marks.csv`, "text/csv", BYTE_ORDER_MARK + csv));
  }

  showTarget(exercise, title) {
    this.perform("lab.target", {exercise}, (result) => openDialog(title, targetView(result)));
  }
}
