// What the workbench says of how an exercise stands. Each is worked out from the state alone, so
// none outlives its cause.
import {targetView} from "../shared/classroom.js";
import {count, h} from "../shared/dom.js";

const NOTICES = {
  over: "The lab is over. You can still read your work.",
  spent: "You have no equivalence queries left. Your lecturer can give you more.",
  failed: "This attempt has ended without the right answer. Your lecturer can reset it.",
  reset: "Your lecturer has reset this exercise. It starts afresh, and your earlier queries and points no longer count.",
};

const CHEAPEST_WORD = 2; // a reset and one symbol

export function standingOf({attempt, revealed, resets}, over) {
  if (attempt?.state === "solved") return "solved";
  if (revealed || over) return revealed ? "revealed" : "over";
  if (attempt && attempt.state !== "open") return attempt.state;
  return resets && !attempt?.membership && !attempt?.equivalence ? "reset" : "open";
}

function answerCard(exercise, solved, next) {
  const {attempt, target} = exercise;
  const [solution, drawing] = targetView(exercise);
  return h("section", {class: ["card answer", solved ? "good" : "info"]},
    h("div", {class: "stack"},
      h("h2", {}, solved ? "✓ Solved" : "The answer has been revealed"),
      solved && h("p", {}, `Membership queries: ${attempt.membership}. Equivalence queries: ${attempt.equivalence}.`),
      solution,
      !target && h("p", {}, "You had not begun this exercise, so no target was drawn for you."),
      next && h("div", {}, h("a", {id: "next", class: "button primary", href: `#${next.name}`}, `Next: ${next.title}`))),
    drawing);
}

export function standingView(exercise, standing, next) {
  if (standing === "solved" || standing === "revealed") return answerCard(exercise, standing === "solved", next);
  return NOTICES[standing] && h("p", {class: "notice warn"}, NOTICES[standing]);
}

// Null while she can still ask a word.
export function budgetNotice({membership, budget, cost, cost_budget: most, equivalence, equivalence_budget: allowed}) {
  if (membership < budget && (most === null || cost + CHEAPEST_WORD <= most)) return null;
  const left = count(allowed - equivalence, "equivalence query", "equivalence queries");
  return h("p", {class: "notice warn"}, h("strong", {}, "Your membership queries are spent. "),
    equivalence < allowed ? `You can still solve the exercise: you have ${left} for “Is this it?”.` : "Your lecturer can give you more.");
}
