// The lecturer's view.
import {keep, recall, tokenFromLink} from "../shared/api.js";
import {badge, byId, figure, fill, h, troubleView} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {Session, addressedLab, keptToken, signIns, signOut} from "../shared/session.js";
import {Actions, closeDialogs, isProjecting} from "./actions.js";
import {progressBar, projector, qrCode} from "./projector.js";
import {Roster, STATES, tally} from "./roster.js";
import {StudentDialog} from "./student.js";

const POLL_MS = 1000;

class TeachPage {
  constructor(token, labName) {
    const session = new Session("lecturer", token, this);
    Object.assign(this, {session, labName, clock: session.clock, qr: h("div"), filter: null, parts: new Map(), masked: recall("pseudonyms")});
    this.actions = new Actions(this);
    this.dialog = new StudentDialog(this);
    this.roster = new Roster(this);
    session.listen("hashchange", () => this.show());
    session.listen("keydown", ({key}) => key === "Escape" && isProjecting() && (location.hash = ""));
  }

  nameOf(student) {
    return h("bdi", {}, this.masked ? student.pseudonym : student.name);
  }

  read() {
    return this.actions.call("lab.view");
  }

  receive(lab) {
    this.labName = lab.lab;
    if (lab.site !== this.lab?.site) this.actions.call("lab.qr").then((code) => fill(this.qr, qrCode(code)), showTrouble);
    this.lab = lab;
    this.show();
  }

  close(trouble) {
    closeDialogs();
    explainLink(trouble);
  }

  // The link stays in the browser's history, so it has to stop working.
  async signOut() {
    const all = signIns("lecturer");
    const labs = all.map(({lab}) => lab).join(", ");
    if (!confirm(`Sign out of ${labs}? Students can go on working. Your link stops working on every device, and “sibyl lab link” gives a new one.`)) return;
    this.session.end();
    const tokens = new Set([this.session.token, ...all.map(({token}) => token)]);
    const reached = await Promise.all([...tokens].map((token) => signOut("lecturer", token)));
    if (reached.includes(false)) explainLink({message: "This browser is signed out, but the server cannot be reached, so your link still works. Replace it."});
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
    if (this.projected !== isProjecting()) this.parts.clear();
    this.projected = isProjecting();
    if (this.projected) closeDialogs();
    this.masked = this.masked || this.projected; // however she leaves the projector, the wall may still show this tab
    const open = this.lab.joining && this.clock.left() > 0;
    document.body.classList.toggle("projecting", this.projected);
    const parts = this.projected ? [this.part("projector", [this.lab, open], () => projector(this.lab, open, this.clock, this.qr))] : this.desk(open);
    if (byId("main").firstChild !== parts[0]) fill(byId("main"), parts);
    this.dialog.update();
  }

  desk(open) {
    const {students, exercises, ...lab} = this.lab;
    const counts = tally(students);
    const filters = this.part("filters", [counts, this.filter, this.masked], () => this.filters(counts));
    this.roster.update();
    return [
      this.part("heading", [lab.title, lab.marked], () => this.heading()),
      this.part("door", [lab, open], () => this.door(open)),
      this.part("exercises", [exercises, exercises.map((_, i) => progressBar(this.lab, i).textContent)],
        () => h("div", {class: "columns exercises"}, exercises.map((exercise, i) => this.exercise(exercise, i)))),
      this.part("students", [], () => h("section", {class: "card stack"}, filters, this.roster.element)),
    ];
  }

  heading() {
    const {lab, title, marked, roster} = this.lab;
    document.title = `${lab} · ${title} · Lecturer's view`;
    return h("div", {class: "row apart"},
      h("div", {}, h("p", {class: "eyebrow"}, "Lecturer's view of ", h("span", {id: "lab", class: "badge plain mono"}, lab), " ", marked && badge("info", "marked"), " ", roster && badge("info", "roster only")), h("h1", {}, title)),
      h("div", {class: "row"},
        h("a", {id: "project", class: "button primary", href: "#projector"}, "Projector"),
        h("a", {class: "button", href: `/handout?lecturer&${new URLSearchParams({lab})}`}, "Handout"),
        h("button", {id: "marks", onclick: () => this.actions.saveMarks()}, "Marks as CSV"),
        h("button", {id: "sign-out", onclick: () => this.signOut()}, "Sign out")));
  }

  door(open) {
    const {lab, site, code, joining, ends, running} = this.lab;
    const {actions} = this;
    return h("section", {class: "card row apart"},
      h("dl", {class: "figures"},
        figure("Students go to", site.replace(/^http:\/\//, "")),
        figure(open ? "Join code" : "Join code (closed to newcomers)", h("span", {id: "code", class: "mono"}, code)),
        figure("Time left", this.clock.face)),
      h("div", {class: "row"},
        ends > 0 && actions.button("extend", "+5 minutes", "lab.extend", {minutes: 5}),
        actions.button("door", joining ? "Stop joining" : "Allow joining", "lab.door", {open: !joining}),
        actions.button("sweep", "Free unused seats", "lab.sweep", {}, "Sign out everyone who has asked nothing, and take them off the list? They can join again."),
        running && actions.button("close", "End the lab", "lab.close", {}, `End the lab ${lab} for everyone now?`)));
  }

  exercise({name, title, revealed}, i) {
    const {actions} = this;
    return h("section", {class: "card stack"},
      h("h2", {}, `${i + 1}. ${title} `, revealed && badge("info", "revealed")),
      progressBar(this.lab, i),
      h("div", {class: "row"},
        !this.lab.marked && h("button", {id: `target-${name}`, class: "small", onclick: () => actions.showTarget(name, title)}, "Target"),
        !revealed && [
          actions.button(`reveal-${name}`, "Reveal", "lab.reveal", {exercise: name}, `End “${title}” in ${this.lab.lab} and show everyone the answer? This cannot be undone.`),
          actions.resetButton(`reset-${name}`, "Reset", {name, title})]));
  }

  filters(counts) {
    const choose = (filter) => {
      this.filter = filter;
      this.show();
    };
    const chip = (state, text, number) => h("button",
      {id: `filter-${state}`, class: "small", "aria-pressed": String(state === this.filter), onclick: () => choose(state)}, `${text} ${number}`);
    const hideNames = ({target}) => {
      this.masked = target.checked;
      keep("pseudonyms", target.checked);
      this.show();
    };
    return h("div", {class: "row apart"},
      h("div", {class: "row"}, h("h2", {}, "Students"), chip(null, "All", this.lab.students.length),
        Object.entries(STATES).filter(([state]) => state !== "unfinished" || counts[state] || state === this.filter)
          .map(([state, {text}]) => chip(state, text, counts[state]))),
      h("label", {class: "row small"},
        h("input", {id: "pseudonyms", type: "checkbox", checked: this.masked, onchange: hideNames}), "Show pseudonyms"));
  }
}

function explainLink(trouble) {
  document.body.classList.remove("projecting");
  document.title = "Lecturer's view · Sibyl";
  fill(byId("main"), h("section", {class: "card stack lone"},
    h("div", {}, h("p", {class: "eyebrow"}, "Lecturer's view"), h("h1", {}, "Open your link")),
    trouble && troubleView(trouble),
    h("p", {}, "This page opens from the link that you get when you start a lab:"),
    h("pre", {}, "sibyl lab start dfa --token-file DATA/organiser.token"),
    h("p", {}, "If you have lost it, ", h("code", {}, "sibyl lab link"), " gives a new one.")));
}

const hasLink = () => location.hash.includes("token=");

async function start() {
  const [token, lab] = hasLink() ? [await tokenFromLink("lecturer", "lab.view")] : [keptToken("lecturer"), addressedLab()];
  if (token) new TeachPage(token, lab).session.poll(POLL_MS);
  else explainLink();
}

frame();
addEventListener("hashchange", () => hasLink() && location.reload());
start();
