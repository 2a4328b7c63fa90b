// One exercise: asking on the left, the hypothesis on the right, and the observation table below.
import {post} from "../shared/api.js";
import {summary} from "../shared/classroom.js";
import {fill, h, troubleView} from "../shared/dom.js";
import {isObdd} from "../shared/model.js";
import {released} from "../shared/press.js";
import {askPanel} from "./ask.js";
import {Attempt} from "./attempt.js";
import {blankDraft} from "./draft.js";
import {hypothesisPanel} from "./hypothesis.js";
import {Notebook} from "./notebook.js";
import {standingOf, standingView} from "./notices.js";
import {firstTable} from "./observations.js";
import {tablePanel} from "./table.js";

// The second click of a double click may land on a button that the first has put there.
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}

export class Workbench {
  // `lab` has the `session`, the `student` as the server tells of her, and the `next` exercise.
  constructor(exercise, lab) {
    Object.assign(this, {exercise, lab, session: lab.session, panels: [], requests: 0, refusals: new Set()});
    this.outcome = h("div", {id: "outcome", role: "status"});
    this.waiting = h("div", {id: "waiting", role: "status"});
    this.body = h("div", {class: "stack"});
    this.element = h("div", {class: "stack"},
      h("p", {class: "brief"}, h("strong", {}, `Find the hidden ${summary(exercise)}. `), exercise.hint),
      this.outcome, this.body, this.waiting);
    this.element.addEventListener("click", dropSecondClick, {capture: true});
  }

  // After a reset, the exercise has another attempt or none.
  serves(exercise) {
    return !this.attempt || exercise.attempt?.id === this.attempt.id;
  }

  async update(exercise, over) {
    const standing = standingOf(exercise, over);
    Object.assign(this, {exercise, open: ["open", "reset", "spent"].includes(standing)});
    const shown = JSON.stringify([exercise.attempt, standing]);
    if (shown === this.shown || this.attempt?.busy) return;
    this.shown = shown;
    try {
      this.showStanding(standing);
      if (exercise.attempt) await this.catchUp(exercise.attempt);
      else if (this.open) await post("/play/open", {task: exercise.task}, this.session.token).then(() => this.session.refresh());
    } catch (trouble) {
      this.shown = this.told = null;
      fill(this.outcome, troubleView(trouble));
    }
  }

  // Queries may also have come from another tab, or from `sibyl`.
  async catchUp({id, membership, equivalence}) {
    this.attempt = this.attempt ?? new Attempt(id, this.exercise.kind, this.session.token);
    if (this.attempt.queries.length < membership + equivalence) await this.attempt.load().then(released);
    if (!this.panels.length) await this.attempt.inTurn(() => this.panels.length || this.build());
    this.show();
  }

  async build() {
    const {exercise, session, lab: {student}} = this;
    const work = {draft: blankDraft(exercise), table: firstTable(exercise), tableOpen: false};
    const notebook = new Notebook({session, student, attempt: this.attempt.id, work, onChange: () => this.show()});
    await notebook.open(exercise.revision);
    Object.assign(this, {work, notebook});
    const [ask, hypothesis] = [askPanel(this), hypothesisPanel(this)];
    const table = !isObdd(exercise) && tablePanel(this);
    this.panels = [ask, hypothesis, table].filter(Boolean);
    fill(this.body, h("div", {class: "bench"}, ask.element, hypothesis.element), table.element, this.fromFile());
  }

  show() {
    this.panels.forEach((panel) => panel.show());
  }

  // Call it after any change to `work`.
  changed() {
    if (this.notebook.commit()) this.dropRefusals();
    this.show();
  }

  undoButton(id) {
    const undo = () => {
      this.dropRefusals();
      this.notebook.undo();
    };
    const element = h("button", {id, class: "small repeats", onclick: undo}, "↶ Undo");
    return {element, show: () => (element.disabled = !this.notebook.past.length)};
  }

  // A refusal holds only until her work, her budgets or her standing change.
  dropRefusals() {
    this.refusals.forEach((refusal) => refusal.remove());
    this.refusals.clear();
  }

  countRequest(change) {
    this.requests += change;
    fill(this.waiting, this.requests > 0 && h("p", {class: "notice info"}, "Waiting for the server…"));
  }

  // Runs an action that may make a query, with any refusal shown in `said`.
  async perform(said, action) {
    fill(said);
    this.countRequest(1);
    const refusal = await (async () => action())().then(() => null, troubleView);
    this.countRequest(-1);
    this.changed();
    if (refusal) this.refusals.add(fill(said, refusal).firstChild);
    this.session.refresh();
  }

  async ask(words) {
    if (!await this.attempt.ask(words)) throw new Error("That takes more than you have left. Your lecturer can give you more.");
  }

  showStanding(standing) {
    const {budget, equivalence_budget: hypotheses} = this.exercise.attempt ?? {};
    const allowed = JSON.stringify([this.open, budget, hypotheses]);
    if (allowed !== this.allowed) this.dropRefusals();
    this.allowed = allowed;
    if (standing === this.told) return;
    fill(this.outcome, standingView(this.exercise, standing, this.lab.next));
    if ((this.told || standing === "reset") && this.outcome.firstChild) this.outcome.scrollIntoView({block: "nearest"});
    this.told = standing;
  }

  fromFile() {
    const commands = h("pre", {id: "commands"});
    const explain = async () => {
      const {address, fingerprint} = await this.session.call("server.info");
      const server = `${location.hostname}${address.slice(address.lastIndexOf(":"))}`;
      const file = isObdd(this.exercise) ? "answer.dot" : "answer.jff";
      fill(commands, `sibyl join sibyl://${this.session.token}@${server}/${fingerprint ?? "plaintext"}\n`,
        `sibyl lab answer ${this.exercise.task} ${file}`);
    };
    return h("details", {id: "from-file", class: "card", ontoggle: () => explain().catch(({message}) => fill(commands, message))},
      h("summary", {}, h("h2", {}, "Answer from a file")),
      h("div", {class: "stack"},
        h("p", {class: "muted small"}, "If you have the sibyl program, you can hand in a model from JFLAP or Graphviz (DOT). ",
          "It counts as one equivalence query, and its result appears here. The first line signs you in, so keep it to yourself."),
        commands));
  }
}
