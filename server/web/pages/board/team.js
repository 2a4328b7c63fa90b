// A team's own attempts, once it has given its token or its invitation.
import {badge, h} from "../shared/dom.js";
import {column, foldingTable, nothingYet, numberText, scoreText, timeText} from "./format.js";

const TONES = {open: "info", locked: "warn", solved: "good", submitted: "good", closed: "plain"};

export const attemptBadge = ({state}) => badge(TONES[state], state);

export function resultOf({state, correct, total}) {
  if (total) return `${scoreText(100 * correct / total)}%`;
  return {solved: "exact", submitted: "withheld"}[state] ?? "–";
}

const share = (spent, budget) => [numberText(spent), budget !== null && h("span", {class: "muted"}, `/${numberText(budget)}`)];

// One column, to fit a phone. A count whose budget is also the cost's can never reach it.
const spending = ({membership, budget, cost, cost_budget: most}) => [
  share(membership, budget === most ? null : budget),
  most !== null && h("div", {class: "small"}, "cost ", share(cost, most))];

const attemptRow = (attempt, more) => h("tr", {title: `Opened ${timeText(attempt.opened)}`},
  h("th", {scope: "row"}, attempt.task, attempt.number > 1 && h("span", {class: "muted"}, ` #${attempt.number}`)),
  h("td", {}, attemptBadge(attempt)),
  h("td", {class: "number"}, spending(attempt)),
  h("td", {class: "number"}, resultOf(attempt)),
  more && h("td", {class: "number"}, more.draw(attempt)));

// `more` is a further column, {heading, draw}.
export const attemptTable = ({count, attempts}, more) => [
  count ? foldingTable("Your attempts, the latest first", ["Task", "State", column("Queries"), column("Result"), ...more ? [column(more.heading)] : []],
    attempts.map((attempt) => attemptRow(attempt, more))) : nothingYet("You have made no attempt yet."),
  count > attempts.length && h("p", {class: "muted small"}, `The latest ${attempts.length} of ${count}. `, h("code", {}, "sibyl record"), " prints them all."),
];

export const drawAttempts = (result, visitor) => [
  h("div", {class: "row apart"}, h("h2", {}, "Attempts of ", h("a", {href: "/team"}, h("bdi", {}, result.team))), visitor.signOutButton()),
  attemptTable(result),
];
