// One student's queries, and what the lecturer can do for her.
import {queryList, readQueries, targetView} from "../shared/classroom.js";
import {duration, figure, fill, h, troubleView} from "../shared/dom.js";
import {openDialog} from "./actions.js";
import {stateView} from "./roster.js";

export class StudentDialog {
  constructor(page) {
    Object.assign(this, {page, actions: page.actions});
  }

  student() {
    return this.page.lab.students.find(({name}) => name === this.name);
  }

  open(name) {
    Object.assign(this, {name, head: h("div", {class: "stack"}), queries: h("div", {id: "queries", class: "stack"})});
    const {attempts, exercise} = this.student();
    this.turnTo(exercise ?? Math.max(0, attempts.findIndex((each) => each && each.state !== "solved")));
    this.element = openDialog(this.page.nameOf(this.student()), this.head, this.queries);
    this.update();
  }

  turnTo(place) {
    Object.assign(this, {place, shown: null}); // the list starts empty, even if the place is the same
    this.list = queryList(fill(this.queries), this.page.lab.exercises[place], "No queries yet.");
  }

  update() {
    if (!this.element?.open) return;
    const student = this.student();
    if (!student) return this.element.close();
    const shown = JSON.stringify([student, this.place]);
    if (shown === this.shown) return;
    this.shown = shown;
    fill(this.head, this.standing(student), this.tabs(), this.exercise(student.attempts[this.place]));
    this.showQueries(student.attempts[this.place], shown);
  }

  standing(student) {
    const {actions, name, page: {lab}} = this;
    const extra = student.ends - lab.ends;
    return h("div", {class: "row apart"},
      h("p", {}, stateView(student), extra > 0 && h("span", {class: "muted small"}, ` · ${duration(extra)} of extra time`)),
      h("div", {class: "row"},
        lab.ends > 0 && actions.button("more-time", "+5 minutes", "lab.extend", {student: name, minutes: 5}),
        (!lab.roster || student.removed) && actions.button("readmit", "Let rejoin", "lab.readmit", {student: name},
          !lab.roster && "For a few minutes, whoever next joins under this name takes over this student's work. Go on?"),
        !student.removed && actions.button("remove", "Remove", "lab.remove", {student: name}, "Sign this student out of the lab? The work is kept.")));
  }

  tabs() {
    const choose = (place) => {
      this.turnTo(place);
      this.update();
    };
    return h("div", {class: "row"}, this.page.lab.exercises.map(({title}, i) => h("button",
      {id: `exercise-${i}`, class: "small", "aria-pressed": String(i === this.place), onclick: () => choose(i)}, `${i + 1}. ${title}`)));
  }

  exercise(attempt) {
    if (!attempt) return null;
    const {actions, name: student} = this;
    const {name: exercise, title, revealed} = this.page.lab.exercises[this.place];
    const target = h("div", {class: "stack"});
    const showTarget = () => actions.perform("lab.target", {student, exercise}, (result) => fill(target, targetView(result)));
    return [h("div", {class: "row apart"},
      h("dl", {class: "figures"},
        figure("Membership", attempt.budget === attempt.cost_budget ? `${attempt.membership}` : `${attempt.membership} of ${attempt.budget}`),
        attempt.cost_budget !== null && figure("Cost", `${attempt.cost} of ${attempt.cost_budget}`),
        figure("Equivalence", `${attempt.equivalence} of ${attempt.equivalence_budget}`)),
      h("div", {class: "row"},
        h("button", {id: "her-target", class: "small", onclick: showTarget}, "Target"),
        !revealed && [
          actions.button("more-queries", "+50 queries", "lab.extend", {student, queries: 50}),
          actions.resetButton("reset", `Reset “${title}”`, this.page.lab.exercises[this.place], this.student())])),
    target];
  }

  async showQueries(attempt, shown) {
    const page = (from) => this.actions.call("lab.queries", {attempt: attempt.id, from});
    try {
      const queries = attempt ? await readQueries(page) : [];
      if (shown === this.shown) this.list(queries);
    } catch (trouble) {
      if (shown === this.shown) fill(this.queries, troubleView(trouble));
    }
  }
}
