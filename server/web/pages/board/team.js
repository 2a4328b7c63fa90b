// A team's own attempts, once it has given its token or its invitation.
import {badge, byId, h, table} from "../shared/dom.js";
import {column, nothingYet, numberText, scoreText, timeText} from "./format.js";

const TONES = {open: "info", locked: "warn", solved: "good", submitted: "good", closed: "plain"};

// Only the token is ever sent, and only to this server.
const tokenIn = (text) => text.match(/sibyl:\/\/([^@\s]+)@/)?.[1] ?? text.trim();

export function drawSignIn(onToken, trouble) {
  const submit = (event) => {
    event.preventDefault();
    onToken(tokenIn(byId("token").value).replace(/[^!-~]/g, "?")); // a header can hold nothing else
  };
  return [
    h("h2", {}, "Your team"),
    h("p", {class: "muted small"}, "Paste your invitation or token to see your own attempts, frozen ones included. This browser keeps it until you sign out."),
    h("form", {class: "row", onsubmit: submit},
      h("input", {id: "token", type: "password", required: true, autocomplete: "off", placeholder: "sibyl://…", "aria-label": "Invitation or token"}),
      h("button", {id: "sign-in", class: "primary"}, "Show")),
    trouble && h("p", {class: "notice bad", role: "alert"}, trouble),
  ];
}

function resultOf({state, correct, total}) {
  if (total) return `${scoreText(100 * correct / total)}%`;
  return {solved: "exact", submitted: "withheld"}[state] ?? "–";
}

const share = (spent, budget) => [numberText(spent), budget !== null && h("span", {class: "muted"}, `/${numberText(budget)}`)];

// One column, to fit a phone. A count whose budget is also the cost's can never reach it.
const spending = ({membership, budget, cost, cost_budget: most}) => [
  share(membership, budget === most ? null : budget),
  most !== null && h("div", {class: "small"}, "cost ", share(cost, most))];

const attemptRow = (attempt) => h("tr", {title: `Opened ${timeText(attempt.opened)}`},
  h("th", {scope: "row"}, attempt.task, attempt.number > 1 && h("span", {class: "muted"}, ` #${attempt.number}`)),
  h("td", {}, badge(TONES[attempt.state], attempt.state)),
  h("td", {class: "number"}, spending(attempt)),
  h("td", {class: "number"}, resultOf(attempt)));

export function drawAttempts({team, count, attempts}, onSignOut) {
  return [
    h("div", {class: "row apart"}, h("h2", {}, "Attempts of ", h("bdi", {}, team)),
      h("button", {id: "sign-out", class: "small", onclick: onSignOut}, "Sign out")),
    count ? table("Your attempts, the latest first", ["Task", "State", column("Queries"), column("Result")], attempts.map(attemptRow))
      : nothingYet("You have made no attempt yet."),
    count > attempts.length && h("p", {class: "muted small"}, `The latest ${attempts.length} of ${count}. `, h("code", {}, "sibyl record"), " prints them all."),
  ];
}
