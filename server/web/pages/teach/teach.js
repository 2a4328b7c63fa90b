// The lecturer's view.
import {follow, keep, recall, tokenFromLink} from "../shared/api.js";
import {Clock} from "../shared/classroom.js";
import {badge, byId, figure, fill, h, troubleView} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {Actions} from "./actions.js";
import {progressBar, projector, qrCode} from "./projector.js";
import {Roster, STATES, tally} from "./roster.js";
import {StudentDialog} from "./student.js";

class TeachPage {
  constructor(token) {
    Object.assign(this, {clock: new Clock(), actions: new Actions(token), qr: h("div"), filter: null, parts: new Map()});
    this.dialog = new StudentDialog(this);
    this.roster = new Roster(this);
    addEventListener("hashchange", () => this.show());
    addEventListener("keydown", ({key}) => key === "Escape" && this.projecting() && (location.hash = ""));
  }

  projecting() {
    return location.hash === "#projector";
  }

  nameOf(student) {
    return h("bdi", {}, recall("pseudonyms") ? student.pseudonym : student.name);
  }

  receive({now, ...lab}) {
    showTrouble(null);
    if (lab.site !== this.lab?.site) this.actions.call("lab.qr").then((code) => fill(this.qr, qrCode(code)), showTrouble);
    this.lab = lab;
    this.clock.set(now, lab.ends);
    this.show();
  }

  // A part is built again only when what it shows has changed, so that a click is not lost.
  part(name, inputs, build) {
    if (!this.parts.has(name)) this.parts.set(name, {element: h("div", {class: "stack"})});
    const part = this.parts.get(name);
    if (part.shown !== JSON.stringify(inputs)) fill(part.element, build());
    part.shown = JSON.stringify(inputs);
    return part.element;
  }

  show() {
    if (!this.lab) return;
    if (this.projected !== this.projecting()) this.parts.clear();
    this.projected = this.projecting();
    document.body.classList.toggle("projecting", this.projected);
    const parts = this.projected ? [this.part("projector", this.lab, () => projector(this.lab, this.clock, this.qr))] : this.desk();
    if (byId("main").firstChild !== parts[0]) fill(byId("main"), parts);
    this.dialog.update();
  }

  desk() {
    const {students, exercises, ...lab} = this.lab;
    const counts = tally(students);
    const filters = this.part("filters", [counts, this.filter, recall("pseudonyms")], () => this.filters(counts));
    this.roster.update();
    return [
      this.part("heading", [lab.title, lab.marked], () => this.heading()),
      this.part("door", [lab, this.clock.left() > 0], () => this.door()),
      this.part("exercises", [exercises, exercises.map((_, i) => progressBar(students, i).textContent)],
        () => h("div", {class: "columns exercises"}, exercises.map((exercise, i) => this.exercise(exercise, i)))),
      this.part("students", [], () => h("section", {class: "card stack"}, filters, this.roster.element)),
    ];
  }

  heading() {
    const {title, marked} = this.lab;
    document.title = `${title} · Lecturer's view`;
    return h("div", {class: "row apart"},
      h("div", {}, h("p", {class: "eyebrow"}, "Lecturer's view ", marked && badge("info", "marked")), h("h1", {}, title)),
      h("div", {class: "row"},
        h("a", {id: "project", class: "button primary", href: "#projector"}, "Projector"),
        h("a", {class: "button", href: "/handout?lecturer"}, "Handout"),
        h("button", {id: "marks", onclick: () => this.actions.saveMarks()}, "Marks as CSV")));
  }

  door() {
    const {site, code, joining, ends} = this.lab;
    const {actions} = this;
    return h("section", {class: "card row apart"},
      h("dl", {class: "figures"},
        figure("Students go to", site.replace(/^http:\/\//, "")),
        figure(joining ? "Join code" : "Join code (closed to newcomers)", h("span", {id: "code", class: "mono"}, code)),
        figure("Time left", this.clock.face)),
      h("div", {class: "row"},
        ends > 0 && actions.button("extend", "+5 minutes", "lab.extend", {minutes: 5}),
        actions.button("door", joining ? "Stop joining" : "Allow joining", "lab.door", {open: !joining}),
        actions.button("sweep", "Free unused seats", "lab.sweep", {}, "Sign out everyone who has asked nothing, and take them off the list? They can join again."),
        this.clock.left() > 0 && actions.button("close", "End the lab", "lab.close", {}, "End the lab for everyone now?")));
  }

  exercise({name, title, revealed}, i) {
    const {actions} = this;
    return h("section", {class: "card stack"},
      h("h2", {}, `${i + 1}. ${title} `, revealed && badge("info", "revealed")),
      progressBar(this.lab.students, i),
      h("div", {class: "row"},
        !this.lab.marked && h("button", {id: `target-${name}`, class: "small", onclick: () => actions.showTarget(name, title)}, "Target"),
        !revealed && [
          actions.button(`reveal-${name}`, "Reveal", "lab.reveal", {exercise: name}, `End “${title}” and show everyone the answer? This cannot be undone.`),
          actions.button(`reset-${name}`, "Reset", "lab.reset", {exercise: name}, `Make everyone start “${title}” again, and take back its points?`)]));
  }

  filters(counts) {
    const choose = (filter) => {
      this.filter = filter;
      this.show();
    };
    const chip = (state, text, number) => h("button",
      {id: `filter-${state}`, class: "small", "aria-pressed": String(state === this.filter), onclick: () => choose(state)}, `${text} ${number}`);
    const hideNames = ({target}) => {
      keep("pseudonyms", target.checked);
      this.show();
    };
    return h("div", {class: "row apart"},
      h("div", {class: "row"}, h("h2", {}, "Students"), chip(null, "All", this.lab.students.length),
        Object.entries(STATES).map(([state, {text}]) => chip(state, text, counts[state]))),
      h("label", {class: "row small"},
        h("input", {id: "pseudonyms", type: "checkbox", checked: recall("pseudonyms"), onchange: hideNames}), "Show pseudonyms"));
  }
}

function explainLink(trouble) {
  document.body.classList.remove("projecting");
  fill(byId("main"), h("section", {class: "card stack lone"},
    h("div", {}, h("p", {class: "eyebrow"}, "Lecturer's view"), h("h1", {}, "Open your link")),
    trouble && troubleView(trouble),
    h("p", {}, "This page opens from the link that you get when you start a lab:"),
    h("pre", {}, "sibyl lab start dfa --token-file DATA/organiser.token"),
    h("p", {}, "If you have lost it, ", h("code", {}, "sibyl lab link"), " gives a new one.")));
}

function start(token) {
  if (!token) return explainLink();
  const page = new TeachPage(token);
  follow("lab.view", {}, token, (lab) => page.receive(lab),
    (trouble) => (["denied", "not-found"].includes(trouble.code) ? explainLink : showTrouble)(trouble));
}

frame();
addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
tokenFromLink("lecturer", "lab.view").then(start);
