// One exercise: asking on the left, the hypothesis on the right, and the observation table below.
import {call, keep, post, recall} from "../shared/api.js";
import {summary, targetView} from "../shared/classroom.js";
import {fill, h, troubleView} from "../shared/dom.js";
import {isObdd} from "../shared/model.js";
import {askPanel} from "./ask.js";
import {Attempt} from "./attempt.js";
import {blankDraft} from "./draft.js";
import {hypothesisPanel} from "./hypothesis.js";
import {tablePanel} from "./table.js";

const ENDINGS = {
  over: "The lab is over. You can still read your work.",
  spent: "You have no equivalence queries left. Your lecturer can give you more.",
  failed: "This attempt has ended without the right answer. Your lecturer can reset it.",
};

export class Workbench {
  // `lab` has the student's `token`, when she `joined`, the `next` exercise, and `refresh()`.
  constructor(exercise, lab) {
    Object.assign(this, {exercise, lab, panels: [], outcome: h("div", {id: "outcome", role: "status"})});
    this.body = h("div", {class: "stack"});
    this.element = h("div", {class: "stack"},
      h("p", {class: "brief"}, h("strong", {}, `Find the hidden ${summary(exercise)}. `), exercise.hint),
      this.outcome, this.body);
  }

  // After a reset, the exercise has another attempt or none.
  serves(exercise) {
    return exercise.name === this.exercise.name && (!this.attempt || exercise.attempt?.id === this.attempt.id);
  }

  async update(exercise, over) {
    this.exercise = exercise;
    this.open = !over && !exercise.revealed && exercise.attempt?.state !== "solved" && exercise.attempt?.state !== "failed";
    const shown = JSON.stringify([exercise, over]);
    if (shown === this.shown || this.attempt?.busy) return;
    this.shown = shown;
    try {
      this.showOutcome(over);
      if (exercise.attempt) await this.catchUp(exercise.attempt);
      else if (this.open) await post("/play/open", {task: exercise.task}, this.lab.token).then(this.lab.refresh);
    } catch (trouble) {
      this.shown = this.told = null;
      fill(this.outcome, troubleView(trouble));
    }
  }

  // Queries may also have come from another tab, or from `sibyl`.
  async catchUp({id, membership, equivalence}) {
    this.attempt = this.attempt ?? new Attempt(id, this.exercise.kind, this.lab.token);
    if (this.attempt.queries.length < membership + equivalence) await this.attempt.load();
    if (!this.panels.length) this.build();
    this.panels.forEach((panel) => panel.show());
  }

  build() {
    this.key = `work.${this.lab.joined}.${this.attempt.id}`;
    this.work = recall(this.key) ?? {draft: blankDraft(this.exercise)};
    const [ask, hypothesis] = [askPanel(this), hypothesisPanel(this)];
    const table = !isObdd(this.exercise) && tablePanel(this);
    this.panels = [ask, hypothesis, table].filter(Boolean);
    fill(this.body, h("div", {class: "bench"}, ask.element, hypothesis.element), table.element, this.fromFile());
  }

  // Takes in what another tab has done, so that this one never writes older work over it.
  reread() {
    if (!this.panels.length) return;
    Object.assign(this.work, recall(this.key));
    this.panels.forEach((panel) => panel.show());
  }

  // Call it after any change to `work`, which the browser keeps.
  changed() {
    keep(this.key, this.work);
    this.panels.forEach((panel) => panel.show());
  }

  // Runs a query, with any trouble shown in `said`.
  async perform(said, query) {
    try {
      fill(said);
      await query();
    } catch (trouble) {
      fill(said, troubleView(trouble));
    }
    this.changed();
    this.lab.refresh();
  }

  async ask(words) {
    if (!await this.attempt.ask(words)) {
      const trouble = this.exercise.attempt.cost_budget === null ? "Your membership queries are spent." : "That costs more than you have left.";
      throw new Error(`${trouble} Your lecturer can give you more.`);
    }
  }

  showOutcome(over) {
    const {attempt, revealed} = this.exercise;
    const ending = attempt?.state === "solved" ? "solved" : revealed ? "revealed" : over ? "over" : attempt?.state;
    if (ending === this.told) return;
    if (ending === "solved" || ending === "revealed") fill(this.outcome, this.answerCard(ending === "solved"));
    else fill(this.outcome, ENDINGS[ending] && h("p", {class: "notice warn"}, ENDINGS[ending]));
    if (this.told && this.outcome.firstChild) this.outcome.scrollIntoView({block: "nearest"});
    this.told = ending;
  }

  answerCard(solved) {
    const {attempt, target} = this.exercise;
    const {next} = this.lab;
    const [solution, drawing] = targetView(this.exercise);
    return h("section", {class: ["card answer", solved ? "good" : "info"]},
      h("div", {class: "stack"},
        h("h2", {}, solved ? "✓ Solved" : "The answer has been revealed"),
        solved && h("p", {}, `Membership queries: ${attempt.membership}. Equivalence queries: ${attempt.equivalence}.`),
        solution,
        !target && h("p", {}, "You had not begun this exercise, so no target was drawn for you."),
        next && h("div", {}, h("a", {id: "next", class: "button primary", href: `#${next.name}`}, `Next: ${next.title}`))),
      drawing);
  }

  fromFile() {
    const commands = h("pre", {id: "commands"});
    const explain = async () => {
      const {address, fingerprint} = await call("server.info", {}, this.lab.token);
      const server = `${location.hostname}${address.slice(address.lastIndexOf(":"))}`;
      const file = isObdd(this.exercise) ? "answer.dot" : "answer.jff";
      fill(commands, `sibyl join sibyl://${this.lab.token}@${server}/${fingerprint ?? "plaintext"}\n`,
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
