// A team's page: its invitation, tasks, attempts and receipts, and its learner's name.
import {column, foldingTable, nothingYet, timeText} from "../board/format.js";
import {drawNews, pauseNotice} from "../board/news.js";
import {copyable} from "../board/signin.js";
import {attemptBadge, attemptTable, resultOf} from "../board/team.js";
import {budgetText} from "../home/rules.js";
import {badge, byId, download, h} from "../shared/dom.js";
import {card, outcome, part, PrivatePage, submitting} from "./private.js";

const MOST_TASKS = 1000;

// Unless the contest names an address, learners find the server where this browser did.
function invitation({contest, listen, fingerprint}) {
  const address = contest.address ?? `${location.hostname}:${listen.split(":").at(-1)}`;
  return `sibyl://${page.visitor.token}@${address}/${fingerprint ?? "plaintext"}`;
}

function taskState(task) {
  if (task.void) return badge("plain", "void");
  if (task.latest) return attemptBadge(task.latest);
  if (task.open) return badge("good", "to play");
  return Date.parse(task.opens) > Date.now() ? h("span", {class: "muted", title: timeText(task.opens)}, "not yet open") : h("span", {class: "muted"}, "not open");
}

const taskRow = (task) => h("tr", {},
  h("th", {scope: "row"}, task.name), h("td", {}, taskState(task)),
  h("td", {class: "number"}, budgetText(task.latest && !task.latest.ended ? task.latest : task)),
  h("td", {class: "number"}, task.attempts_left, h("span", {class: "muted"}, `/${task.attempts}`)),
  h("td", {class: "number"}, task.latest && resultOf(task.latest)));

function drawTasks(tasks) {
  if (!tasks.length) return nothingYet("There are no tasks yet.");
  const openFirst = tasks.toSorted((a, b) => b.open - a.open).slice(0, MOST_TASKS);
  return [
    foldingTable("Your tasks", ["Task", "State", column("Budget"), column("Attempts left"), column("Latest")], openFirst.map(taskRow)),
    tasks.length > MOST_TASKS && h("p", {class: "muted small"}, `${MOST_TASKS} of ${tasks.length}. `, h("code", {}, "sibyl tasks"), " lists them all."),
  ];
}

async function saveReceipt({task, number}) {
  const receipt = await page.act("fetched", "attempt.receipt", {task, number});
  if (receipt) download(`receipt.${task.replaceAll("/", ".")}.${number}.json`, "application/json", `${JSON.stringify(receipt)}\n`);
}

const receiptButton = (attempt) => attempt.receipt && h("button",
  {id: `receipt-${attempt.id}`, class: "small", "aria-label": `Save the receipt for ${attempt.task}, attempt ${attempt.number}`, onclick: () => saveReceipt(attempt)}, "Save");

const nameLearner = () => page.act("named", "team.learner", {learner: byId("learner").value.trim()}, "Saved.");

const layOut = (result) => [
  h("div", {class: "row apart"}, part("heading"), page.visitor.signOutButton()),
  part("notices"),
  h("details", {class: "card", open: !result.count}, h("summary", {}, h("h2", {}, "Your invitation")), part("start")),
  h("div", {class: "split"},
    h("div", {class: "stack"},
      card("Tasks", part("tasks")),
      card("Attempts and receipts", part("attempts"), outcome("fetched"),
        h("p", {class: "muted small"}, "A receipt is the server’s signed word on what an attempt has asked. Check the archive against it with ",
          h("code", {}, "sibyl audit FOLDER --receipts FILE"), "."))),
    h("div", {class: "stack"},
      card("Your learner", h("p", {class: "muted small"}, "Its name is shown in the standings, and kept in the contest’s archive."),
        h("form", {class: "row", onsubmit: submitting(nameLearner)},
          h("input", {id: "learner", required: true, value: result.learner, "aria-label": "Your learner’s name"}), h("button", {id: "name-learner"}, "Save")),
        outcome("named")),
      card("Announcements", part("news")))),
];

const parts = (result) => ({
  heading: h("div", {}, h("p", {class: "eyebrow"}, result.contest.title), h("h1", {}, h("bdi", {}, result.team), " ", !result.ranked && badge("plain", "unranked"))),
  notices: pauseNotice(result.contest),
  start: [
    h("p", {}, "Run this once on each of your machines, and then ", h("code", {}, "sibyl compete"), ". Keep it within the team."),
    copyable("invitation", `sibyl join '${invitation(result)}'`),
    h("p", {class: "muted small"}, "The invitation also opens this page, in any browser."),
  ],
  tasks: drawTasks(result.tasks),
  attempts: attemptTable(result, {heading: "Receipt", draw: receiptButton}),
  news: drawNews(result.contest),
});

const page = new PrivatePage("team", "team.page", layOut, parts);
