// The table of students. Rows stay where they are as the class works, and only what has changed is redrawn.
import {badge, fill, h, table} from "../shared/dom.js";

export const STATES = {
  stuck: {text: "! Stuck", tone: "warn"},
  working: {text: "● Working", tone: "info"},
  unfinished: {text: "◐ Unfinished", tone: "plain"},
  done: {text: "✓ Done", tone: "good"},
  joined: {text: "○ Joined", tone: "plain"},
};

export const present = (students) => students.filter(({removed}) => !removed);

export const tally = (students) => Object.fromEntries(
  Object.keys(STATES).map((state) => [state, present(students).filter((each) => each.state === state).length]));

const timeOfDay = (time) => new Date(time).toLocaleTimeString([], {timeStyle: "short"});

export const stateView = ({removed, state, why, readmitted}) => [
  removed ? badge("bad", "✕ Removed") : badge(STATES[state].tone, STATES[state].text),
  why && h("span", {class: "muted small"}, ` ${why}`),
  readmitted > 0 && [" ", badge("info", `May rejoin until ${timeOfDay(readmitted)}`)],
];

function attemptView(attempt) {
  if (!attempt) return h("span", {class: "muted"}, "–");
  const counts = `${attempt.membership} + ${attempt.equivalence}`;
  return attempt.state === "solved" ? badge("good", `✓ ${counts}`) : counts;
}

export class Roster {
  constructor(page) {
    Object.assign(this, {page, rows: new Map(), element: h("div", {id: "roster", class: "stack"})});
  }

  build() {
    const headings = ["Name", "State", ...this.page.lab.exercises.map(({title}, i) => `${i + 1}. ${title}`), "Points"];
    this.table = table("Students", headings, []);
    this.note = h("p");
    fill(this.element, this.table, this.note);
  }

  addRow(name) {
    const opener = h("button", {class: "quiet small name", onclick: () => this.page.dialog.open(name)});
    const element = h("tr", {}, h("th", {scope: "row"}, opener));
    this.table.querySelector("tbody").append(element);
    this.rows.set(name, {element, opener});
  }

  updateRow(student) {
    const row = this.rows.get(student.name);
    const name = this.page.nameOf(student);
    const shown = JSON.stringify([student, name.textContent]);
    row.element.hidden = this.page.filter !== null && (student.removed || student.state !== this.page.filter);
    if (shown === row.shown) return;
    row.shown = shown;
    if (row.opener.textContent !== name.textContent) fill(row.opener, name);
    row.element.querySelectorAll("td").forEach((cell) => cell.remove());
    row.element.append(...[stateView(student), ...student.attempts.map(attemptView), student.points].map((cell) => h("td", {}, cell)));
  }

  dropSwept(students) {
    const names = new Set(students.map(({name}) => name));
    for (const [name, {element}] of this.rows) {
      if (names.has(name)) continue;
      element.remove();
      this.rows.delete(name);
    }
  }

  update() {
    const {students} = this.page.lab;
    if (!this.table) this.build();
    this.dropSwept(students);
    students.filter(({name}) => !this.rows.has(name)).forEach(({name}) => this.addRow(name));
    students.forEach((student) => this.updateRow(student));
    this.table.hidden = [...this.rows.values()].every(({element}) => element.hidden);
    this.note.className = this.table.hidden ? "empty" : "muted small";
    fill(this.note, !students.length ? "Nobody has joined yet. Choose Projector to show the class the code."
      : this.table.hidden ? "Nobody, at the moment." : "Counts are membership + equivalence queries. Choose a name to see the queries.");
  }
}
