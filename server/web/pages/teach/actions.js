// The lecturer's calls.
import {targetView} from "../shared/classroom.js";
import {download, h} from "../shared/dom.js";

// Spreadsheets read a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK = "\ufeff";

export const isProjecting = () => location.hash === "#projector";

// Dialogs hold names and answers, so none may stay, or arrive late, over the projector.
export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

export function openDialog(title, ...content) {
  if (isProjecting()) return null;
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
  constructor(page) {
    Object.assign(this, {page, session: page.session});
  }

  // Every call names the tab's lab.
  call(name, parameters) {
    return this.session.call(name, {lab: this.page.labName, ...parameters});
  }

  // Makes the call and goes on with its result, or says why it was refused.
  perform(name, parameters, then = () => this.session.refresh()) {
    return this.call(name, parameters).then((result) => this.session.ended || then(result), ({message}) => isProjecting() || alert(message));
  }

  // With a `question`, it asks first.
  button(id, text, name, parameters, question) {
    const onclick = () => (!question || confirm(question)) && this.perform(name, parameters);
    return h("button", {id, class: "small", onclick}, text);
  }

  // For the class, or for one `student`.
  resetButton(id, text, {name: exercise, title}, student) {
    const onclick = () => {
      const {lab} = this.page;
      const {ends} = student ?? lab;
      const force = ends > 0 && ends <= this.session.clock.now();
      const whom = student ? this.page.nameOf(student).textContent : `everyone in ${lab.lab}`;
      const warning = force ? " The time is up, so they cannot be earned again." : "";
      if (!confirm(`Make ${whom} start “${title}” again, and take back its points?${warning}`)) return;
      this.perform("lab.reset", {exercise, student: student?.name, force});
    };
    return h("button", {id, class: "small", onclick}, text);
  }

  saveMarks() {
    this.perform("lab.marks", {}, ({lab, csv}) => download(`${lab}-marks.csv`, "text/csv", BYTE_ORDER_MARK + csv));
  }

  showTarget(exercise, title) {
    this.perform("lab.target", {exercise}, (result) => openDialog(title, targetView(result)));
  }
}
