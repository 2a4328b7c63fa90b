// "Be the learner": the student's page.
import {byId, count, figure, fill, h} from "../shared/dom.js";
import {frame} from "../shared/frame.js";
import {Session, keptToken, signOut} from "../shared/session.js";
import {joinForm} from "./join.js";
import {forgetNotebooks} from "./notebook.js";
import {Workbench} from "./workbench.js";

const POLL_MS = 2500;

const isSolved = (exercise) => exercise.attempt?.state === "solved";

class LabPage {
  constructor(token) {
    Object.assign(this, {session: new Session("student", token, this), top: h("div", {class: "stack"}), below: h("div")});
    this.benches = new Map(); // by exercise, once she has opened it
    this.session.listen("storage", () => this.benches.forEach((bench) => bench.notebook?.reread()));
    this.session.listen("hashchange", () => this.me && this.show());
  }

  start() {
    fill(byId("main"), this.top, this.below);
    this.session.poll(POLL_MS);
  }

  read() {
    return this.session.call("lab.me");
  }

  receive(me) {
    this.me = me;
    for (const exercise of me.exercises) {
      const bench = this.benches.get(exercise.name);
      if (bench?.serves(exercise)) bench.notebook?.sync(exercise.revision);
      else this.benches.delete(exercise.name);
    }
    this.show();
  }

  close() {
    history.replaceState(history.state, "", "/lab");
    showJoin("You are no longer in that lab on this device.");
  }

  async leave() {
    const wayBack = this.me.roster ? "and your own code lets you back in" : "but your lecturer must let you rejoin";
    if (!confirm(`Leave the lab? Your work and marks are kept, ${wayBack}.`)) return;
    await Promise.all([...this.benches.values()].map((bench) => bench.notebook?.sync()));
    const reached = signOut("student", this.session.token);
    this.session.end();
    if (await reached) forgetNotebooks(this.me);
  }

  benchFor(exercise) {
    const {exercises} = this.me;
    if (!this.benches.has(exercise.name)) {
      const next = exercises[exercises.indexOf(exercise) + 1];
      this.benches.set(exercise.name, new Workbench(exercise, {session: this.session, student: this.me, next}));
    }
    return this.benches.get(exercise.name);
  }

  show() {
    const {exercises} = this.me;
    const exercise = exercises.find(({name}) => `#${name}` === location.hash)
      ?? exercises.find(({name}) => name === this.bench?.exercise.name)
      ?? exercises.find((each) => !isSolved(each)) ?? exercises[0];
    const shown = JSON.stringify([exercise.name, exercises.map((each) => [isSolved(each), each.revealed])]);
    if (shown !== this.shown) fill(this.top, this.heading(), this.tabs(exercise));
    this.shown = shown;
    this.bench = this.benchFor(exercise);
    if (this.below.firstChild !== this.bench.element) fill(this.below, this.bench.element);
    this.bench.update(exercise, this.session.clock.left() <= 0);
  }

  heading() {
    const {lab, title, name, pseudonym, exercises, marked} = this.me;
    const points = (some) => some.reduce((sum, each) => sum + each.points, 0);
    document.title = `${title} · Sibyl`;
    return h("div", {class: "row apart"},
      h("div", {},
        h("h1", {}, title),
        h("p", {class: "muted small who"}, h("bdi", {id: "me"}, name), `, on the projector as ${pseudonym}. `,
          marked && "This lab is marked, and your targets are your own. ",
          h("a", {href: `/handout?${new URLSearchParams({lab})}`}, "Handout"), " · ", h("button", {id: "leave", class: "link", onclick: () => this.leave()}, "Leave"))),
      h("dl", {class: "figures"},
        figure("Points", `${points(exercises.filter(isSolved))} of ${points(exercises)}`),
        figure("Time left", this.session.clock.face)));
  }

  tabs(current) {
    const tab = (exercise, i) => h("a",
      {id: `tab-${exercise.name}`, href: `#${exercise.name}`, class: ["tab", isSolved(exercise) && "solved"], "aria-current": exercise === current && "true"},
      h("span", {class: "seal", "aria-hidden": "true"}, isSolved(exercise) ? "✓" : i + 1),
      h("span", {class: "title"}, exercise.title,
        h("small", {}, isSolved(exercise) ? "Solved" : exercise.revealed ? "Revealed" : count(exercise.points, "point"))));
    return h("nav", {class: "tabs", "aria-label": "Exercises"}, this.me.exercises.map(tab));
  }
}

function showJoin(note) {
  document.title = "Lab · Sibyl";
  fill(byId("main"), joinForm(note, (token) => new LabPage(token).start()));
  byId(byId("code").value ? "name" : "code").focus();
}

frame();
if (keptToken("student") && !new URLSearchParams(location.search).has("code")) new LabPage(keptToken("student")).start();
else showJoin();
