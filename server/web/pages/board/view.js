// The scoreboard, as the live page and the static export both show it.
import {badge, byId, figure, fill, h} from "../shared/dom.js";
import {showProgress} from "./chart.js";
import {noContest, numberText, spanText} from "./format.js";
import {drawGrid} from "./grid.js";
import {drawNews, drawNotices, drawProof} from "./news.js";
import {drawStandings, movesBetween} from "./standings.js";

const STATES = {open: ["good", "● Open"], paused: ["bad", "Paused"], upcoming: ["info", "Not yet open"], ended: ["plain", "Ended"]};
const TABS = {ranking: "Standings", cells: "Category grid"};

const LETTERS = new Intl.Collator("en", {sensitivity: "base"});

export const stateBadge = ({state}) => badge(...STATES[state]);
export const phaseInLink = () => new URLSearchParams(location.search).get("phase");

// Whatever the case and the accents.
function holds(name, sought) {
  const [text, part] = [name, sought].map((each) => each.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("ß", "ss"));
  for (let at = 0; at + part.length <= text.length; at++) {
    if (!LETTERS.compare(text.slice(at, at + part.length), part)) return true;
  }
  return false;
}

const panel = (name, title, id) => h("section", {class: ["card", "stack", name]}, h("h2", {}, title), h("div", {id}));

export class View {
  // `onPhase` is called once the link names another phase.
  // `clock` gives the server's time. The page may set `own`, a team's name, and `source`.
  constructor(onPhase, clock) {
    Object.assign(this, {onPhase, clock, board: null, own: null, source: null, moves: new Map()});
    fill(byId("main"), h("div", {id: "no-contest", class: "stack", hidden: true}, h("h1", {}, "Scoreboard"), noContest()), h("div", {id: "board", class: "stack", hidden: true},
      h("div", {class: "masthead"}, h("div", {id: "title"}), h("dl", {id: "totals", class: "figures"})),
      h("div", {id: "notices", class: "stack", role: "status"}),
      h("div", {id: "panels"},
        h("section", {class: "card stack results"},
          h("div", {class: "row apart"}, h("div", {id: "tabs", class: "row"}),
            h("input", {id: "search", type: "search", placeholder: "Find a team", "aria-label": "Find a team", oninput: () => this.draw()})),
          h("div", {id: "results", class: "stack"})),
        h("div", {id: "aside"}, panel("progress", "Progress", "chart"), panel("said", "Announcements", "news"))),
      h("footer", {id: "proof", class: "small muted"})));
    addEventListener("hashchange", () => this.draw());
    addEventListener("popstate", () => this.board && this.linked !== phaseInLink() && this.onPhase());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  show(board) {
    const before = this.board?.standings;
    this.moves = before?.phase === board.standings.phase ? movesBetween(before, board.standings) ?? this.moves : new Map();
    const linked = phaseInLink();
    const notices = drawNotices(board, linked).filter(Boolean);
    const said = notices.map((notice) => notice.textContent).join("");
    if (said !== byId("notices").textContent) fill(byId("notices"), notices); // a screen reader says them each time
    Object.assign(this, {board, linked});
    [byId("no-contest").hidden, byId("board").hidden] = [true, false];
    this.draw();
  }

  showNoContest() {
    this.board = null;
    document.title = "Scoreboard · Sibyl";
    [byId("no-contest").hidden, byId("board").hidden] = [false, true];
  }

  choosePhase(phase) {
    history.replaceState(null, "", `?${new URLSearchParams({phase})}${location.hash}`);
    this.onPhase();
  }

  get phase() {
    return this.board.contest.phases.find(({name}) => name === this.board.standings.phase);
  }

  drawTitle() {
    const {contest} = this.board;
    const choice = ({name}) => h("button",
      {id: `phase-${name}`, class: "small", "aria-pressed": String(name === this.phase.name), onclick: () => this.choosePhase(name)}, name);
    document.title = `${contest.title} · Scoreboard`;
    fill(byId("title"), h("h1", {}, contest.title),
      h("div", {class: "row"}, contest.phases.length > 1 && h("div", {class: "row", role: "group", "aria-label": "Phase"}, contest.phases.map(choice)),
        stateBadge(this.phase), h("span", {id: "source", class: "muted small"}, this.source)));
  }

  drawTotals() {
    if (!this.board) return;
    const {teams} = this.board.standings;
    const total = (key) => numberText(teams.reduce((sum, row) => sum + row[key], 0));
    const [name, deadline] = this.phase.state === "upcoming" ? ["Opens in", this.phase.start] : ["Ends in", this.phase.end];
    fill(byId("totals"), figure("Teams", numberText(teams.length)), figure("Results", total("finished")), figure("Queries", total("membership")),
      this.phase.state !== "ended" && deadline && figure(name, spanText(Date.parse(deadline) - this.clock())));
  }

  draw() {
    if (!this.board) return;
    const tab = Object.keys(TABS).find((name) => location.hash === `#${name}`) ?? "ranking";
    const sought = byId("search").value.trim();
    const rows = this.board.standings.teams.filter(({team}) => holds(team, sought));
    this.drawTitle();
    this.drawTotals();
    byId("panels").className = tab;
    fill(byId("tabs"), Object.entries(TABS).map(([name, text]) => h("button",
      {id: `tab-${name}`, "aria-pressed": String(name === tab), onclick: () => (location.hash = name)}, text)));
    fill(byId("results"), (tab === "cells" ? drawGrid : drawStandings)(this.board, rows, this));
    fill(byId("news"), drawNews(this.board.contest));
    fill(byId("proof"), drawProof(this.board.contest));
    showProgress(this.board, rows, this.own);
  }
}
