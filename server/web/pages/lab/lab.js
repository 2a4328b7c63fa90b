// "Be the learner": the student's page.
import {call, keep, recall} from "../shared/api.js";
import {Clock} from "../shared/classroom.js";
import {byId, count, figure, fill, h} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {joinForm} from "./join.js";
import {Workbench} from "./workbench.js";

// Asking now and then, each at her own moment, costs the server less than 300 event streams.
const POLL_MS = 2500;

const isSolved = (exercise) => exercise.attempt?.state === "solved";

function leave() {
  if (!confirm("Leave the lab on this device? Your marks are kept, but your lecturer must let you rejoin.")) return;
  keep("student", null);
  location.replace("/lab");
}

class LabPage {
  constructor(token) {
    Object.assign(this, {token, clock: new Clock(), top: h("div", {class: "stack"}), below: h("div"), asked: 0});
    addEventListener("storage", () => this.bench?.reread());
    addEventListener("hashchange", () => this.me && this.show());
  }

  async start() {
    fill(byId("main"), this.top, this.below);
    while (await this.refresh()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    keep("student", null);
    showJoin("You are no longer in that lab on this device.");
  }

  // Gives whether the token still works. Only the latest of several replies is used.
  async refresh() {
    const turn = ++this.asked;
    try {
      const {now, ...me} = await call("lab.me", {}, this.token);
      showTrouble(null);
      if (turn !== this.asked) return true;
      this.me = me;
      this.clock.set(now, me.ends);
      this.show();
    } catch (trouble) {
      if (trouble.status === 401) return false;
      showTrouble(trouble);
    }
    return true;
  }

  show() {
    const {exercises, joined} = this.me;
    const exercise = exercises.find(({name}) => `#${name}` === location.hash)
      ?? exercises.find(({name}) => name === this.bench?.exercise.name)
      ?? exercises.find((each) => !isSolved(each)) ?? exercises[0];
    const shown = JSON.stringify([exercise.name, exercises.map((each) => [isSolved(each), each.revealed])]);
    if (shown !== this.shown) fill(this.top, this.heading(), this.tabs(exercise));
    this.shown = shown;
    if (!this.bench?.serves(exercise)) {
      const next = exercises[exercises.indexOf(exercise) + 1];
      this.bench = new Workbench(exercise, {token: this.token, joined, next, refresh: () => this.refresh()});
      fill(this.below, this.bench.element);
    }
    this.bench.update(exercise, this.clock.left() <= 0);
  }

  heading() {
    const {title, name, pseudonym, exercises, marked} = this.me;
    const points = (some) => some.reduce((sum, each) => sum + each.points, 0);
    document.title = `${title} · Sibyl`;
    return h("div", {class: "row apart"},
      h("div", {},
        h("h1", {}, title),
        h("p", {class: "muted small who"}, h("bdi", {id: "me"}, name), `, on the projector as ${pseudonym}. `,
          marked && "This lab is marked, and your targets are your own. ",
          h("a", {href: "/handout"}, "Handout"), " · ", h("button", {id: "leave", class: "link", onclick: leave}, "Leave"))),
      h("dl", {class: "figures"},
        figure("Points", `${points(exercises.filter(isSolved))} of ${points(exercises)}`),
        figure("Time left", this.clock.face)));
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
  showTrouble(null);
  fill(byId("main"), joinForm(note, (token) => {
    keep("student", token);
    location.replace("/lab");
  }));
  byId(byId("code").value ? "name" : "code").focus();
}

frame();
if (recall("student") && !new URLSearchParams(location.search).has("code")) new LabPage(recall("student")).start();
else showJoin(recall("student") && ["This device is in a lab already. ", h("a", {href: "/lab"}, "Go back to it"), "."]);
