// The organiser's page: the queue of sign-ups, announcements, pausing, freezing and the server's health.
import {nothingYet, numberText, timeText} from "../board/format.js";
import {drawNews, pauseNotice} from "../board/news.js";
import {stateBadge} from "../board/view.js";
import {badge, byId, count, figure, h, table} from "../shared/dom.js";
import {card, outcome, part, PrivatePage, submitting} from "../team/private.js";

// The second half of a double click could land on the next team, or undo the first.
const single = (action) => ({detail}) => detail < 2 && action();

// Asks for a reason, which may be left out. Gives null if the organiser thinks better of it.
function askReason(question) {
  const reason = prompt(question)?.trim();
  if (reason === undefined) return null;
  return reason ? {reason} : {};
}

async function reject(names, question) {
  const reason = askReason(`${question} You may give a reason, which only the team reads.`);
  for (const name of reason ? names : []) await page.act("settled", "signup.reject", {name, ...reason}, `Rejected ${name}.`);
}

const signupItem = ({name, time, contact, members, same_address_as: sharer}) => h("li", {},
  h("div", {class: "who"},
    h("p", {}, h("strong", {}, h("bdi", {}, name)), " ", sharer && badge("warn", "same address as ", h("bdi", {}, sharer))),
    h("p", {class: "small"}, h("bdi", {}, contact), h("span", {class: "muted"}, ` · ${timeText(time)}`)),
    members && h("p", {class: "muted small", dir: "auto"}, members)),
  h("div", {class: "row"},
    h("button", {class: "small primary approve", "aria-label": `Approve ${name}`, onclick: single(() => page.act("settled", "signup.approve", {name}, `Approved ${name}.`))}, "Approve"),
    h("button", {class: "small reject", "aria-label": `Reject ${name}`, onclick: () => reject([name], `Reject ${name}?`)}, "Reject")));

function drawQueue({queue, contest}) {
  if (!queue.length) return nothingYet(contest.signup ? "Nobody is waiting." : "This contest is not taking sign-ups.");
  return [
    h("div", {class: "row apart"}, h("p", {class: "muted"}, `${count(queue.length, "team")} waiting`),
      queue.length > 1 && h("button", {id: "reject-all", class: "small quiet", onclick: () => reject(queue.map(({name}) => name), `Reject all ${queue.length}?`)}, "Reject all")),
    h("ul", {class: "queue"}, queue.map(signupItem)),
  ];
}

function setPaused(paused) {
  const reason = paused ? askReason("Pause all play? You may give a reason, which everyone reads.") : {};
  if (reason) page.act("ruled", paused ? "contest.pause" : "contest.resume", reason);
}

function setFrozen(phase, frozen) {
  if (frozen || confirm(`Show everyone the hidden results of ${phase}?`)) page.act("ruled", frozen ? "contest.freeze" : "contest.unfreeze", {phase});
}

const phaseRow = (phase, isFrozen) => h("tr", {},
  h("th", {scope: "row"}, phase.name), h("td", {}, stateBadge(phase), " ", isFrozen && badge("warn", "frozen")),
  h("td", {class: "detail muted"}, phase.end && `until ${timeText(phase.end)}`),
  h("td", {class: "number"}, (isFrozen || phase.state !== "ended")
    && h("button", {id: `freeze-${phase.name}`, class: "small", onclick: single(() => setFrozen(phase.name, !isFrozen))}, isFrozen ? "Unfreeze" : "Freeze")));

const drawPlay = ({contest, frozen}) => [
  table("Phases", ["Phase", "State", h("th", {class: "detail"}), h("th", {scope: "col", class: "number"}, "Standings")],
    contest.phases.map((phase) => phaseRow(phase, frozen.includes(phase.name)))),
  !contest.closed && h("div", {}, h("button", {id: "pause", onclick: single(() => setPaused(!contest.paused))}, contest.paused ? "Resume play" : "Pause play")),
];

const drawHealth = (status) => [
  h("p", {class: ["notice", status.trouble ? "bad" : "good"]}, status.trouble ?? "The data folder is sound."),
  h("dl", {class: "figures"}, figure("Teams", numberText(status.teams)), figure("Connections", numberText(status.connections)),
    figure("Attempts", numberText(status.attempts)), figure("Queries", numberText(status.membership)),
    figure("Journal", `${(status.journal_bytes / 2 ** 20).toFixed(1)} MiB`)),
];

async function announce() {
  const box = byId("announcement");
  if (await page.act("announced", "contest.announce", {text: box.value})) box.value = "";
}

const layOut = () => [
  h("div", {class: "row apart"}, part("heading"), page.visitor.signOutButton()),
  part("notices"),
  h("div", {class: "split"},
    h("div", {class: "stack"}, card("Sign-ups", part("queue"), outcome("settled")), card("Play", part("play"), outcome("ruled"))),
    h("div", {class: "stack"},
      card("Server", part("health")),
      card("Announcements",
        h("form", {class: "stack", onsubmit: submitting(announce)},
          h("textarea", {id: "announcement", required: true, rows: 3, "aria-label": "An announcement"}),
          h("div", {}, h("button", {id: "announce", class: "primary"}, "Announce"))),
        outcome("announced"), part("news")))),
];

const parts = (result) => ({
  heading: h("div", {}, h("p", {class: "eyebrow"}, "Organiser"), h("h1", {}, result.contest.title)),
  notices: pauseNotice(result.contest),
  queue: drawQueue(result),
  play: drawPlay(result),
  health: drawHealth(result.status),
  news: drawNews(result.contest),
});

const page = new PrivatePage("organiser", "organiser.page", layOut, parts);
