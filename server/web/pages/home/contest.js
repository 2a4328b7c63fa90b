// The home page of a server that holds a contest.
import {foldingTable, timeText} from "../board/format.js";
import {drawNews, drawProof, pauseNotice} from "../board/news.js";
import {stateBadge} from "../board/view.js";
import {byId, fill, h} from "../shared/dom.js";
import {drawCategories, drawScoring} from "./rules.js";
import {drawEntrance} from "./signup.js";

const section = (id, title, ...content) => h("section", {id, class: "card stack rules"}, h("h2", {}, title), content);

// The organiser's text stays text, but for its web addresses.
const linked = (text) => text.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/).map((piece, i) => (i % 2 ? h("a", {href: piece}, piece) : piece));

function phaseNotes({practice, freeze, scores}) {
  return [practice && "You may make tasks of your own.", freeze && `The standings freeze on ${timeText(freeze)}.`,
    scores === "withheld" && "Scores are withheld until the end."].filter(Boolean).join(" ");
}

const phaseRow = (phase) => h("tr", {},
  h("th", {scope: "row"}, h("a", {href: `/board?${new URLSearchParams({phase: phase.name})}`}, phase.name)), h("td", {}, stateBadge(phase)),
  [phase.start, phase.end].map((time) => h("td", {}, time ? timeText(time) : "–")), h("td", {class: "muted"}, phaseNotes(phase)));

const steps = ({signup}) => h("ol", {},
  h("li", {}, signup ? "Sign up. Once the organiser approves, your team’s page shows your invitation." : "Get your invitation from the organiser."),
  h("li", {}, "Install Sibyl, and run ", h("code", {}, "sibyl join INVITATION"), "."),
  h("li", {}, "See your tasks with ", h("code", {}, "sibyl tasks"), "."),
  h("li", {}, "Play them with ", h("code", {}, "sibyl compete --program 'python3 my_learner.py'"), ". Attempts are limited, so try your learner with ",
    h("code", {}, "sibyl learn --local"), " first."));

export function showContest(contest) {
  document.title = contest.title;
  fill(byId("main"),
    pauseNotice(contest),
    h("section", {class: "hero contest"},
      h("div", {class: "stack"}, h("p", {class: "eyebrow"}, contest.closed ? "A contest that has closed" : "A contest in learning from queries"), h("h1", {}, contest.title),
        contest.about && h("div", {id: "about", class: "about word", dir: "auto"}, linked(contest.about)),
        h("div", {}, h("a", {class: "button", href: "/board"}, "See the scoreboard"))),
      drawEntrance(contest)),
    contest.announcements.length > 0 && section("news", "Announcements", drawNews({...contest, rulings: []})),
    section("dates", "Dates", foldingTable("Phases", ["Phase", "State", "Starts", "Ends", h("td")], contest.phases.map(phaseRow))),
    section("categories", "Tasks and rules", drawCategories(contest)),
    h("div", {class: "columns"}, section("scoring", "Scoring", drawScoring(contest)), section("start", "How to start", steps(contest))),
    h("footer", {id: "proof", class: "small muted"}, drawProof(contest),
      h("p", {}, "Also here: ", h("a", {href: "/lab"}, "join a lab"), ", ", h("a", {href: "/watch"}, "watch a learner"), ", ", h("a", {href: "/organise"}, "the organiser’s page"), ".")));
}
