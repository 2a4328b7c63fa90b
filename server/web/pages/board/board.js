// The live scoreboard.
import {call, follow, keep, recall, tokenFromLink} from "../shared/api.js";
import {byId, fill, h} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {drawAttempts, drawSignIn} from "./team.js";
import {View} from "./view.js";

const AWAIT_CONTEST_MS = 3000;

const live = {view: null, skew: 0, stopBoard: null, stopTeam: null};

function showBoard(board) {
  showTrouble(null);
  live.view.source = "Updates live";
  live.view.show(board);
}

function showInterruption(trouble) {
  showTrouble(trouble);
  live.view.source = "Not updating";
  live.view.draw();
}

// A hidden tab lets go of its streams, as a browser allows only six to one server.
function followBoard() {
  const phase = new URLSearchParams(location.search).get("phase");
  live.stopBoard?.();
  if (!document.hidden) live.stopBoard = follow("board", phase ? {phase} : {}, null, showBoard, showInterruption);
}

function choosePhase(phase) {
  history.replaceState(null, "", `?${new URLSearchParams({phase})}${location.hash}`);
  followBoard();
}

function markOwn(team) {
  if (team === live.view.own) return;
  live.view.own = team;
  live.view.draw();
}

function signIn(token, trouble) {
  keep("team", token);
  live.stopTeam?.();
  if (token) return followTeam();
  markOwn(null);
  fill(byId("team"), drawSignIn(signIn, trouble));
}

function followTeam() {
  const onAttempts = (result) => {
    markOwn(result.team);
    fill(byId("team"), drawAttempts(result, () => signIn(null)));
  };
  const onTrouble = ({code}) => code === "denied" && signIn(null, "This server does not know that token. It may have been replaced; ask the organiser.");
  live.stopTeam?.();
  if (recall("team") && !document.hidden) live.stopTeam = follow("board.team", {}, recall("team"), onAttempts, onTrouble);
}

function start({now}) {
  live.skew = Date.parse(now) - Date.now();
  live.view = new View(choosePhase, () => Date.now() + live.skew);
  byId("aside").append(h("section", {id: "team", class: "card stack"}));
  byId("theme").addEventListener("click", () => live.view.draw());
  document.addEventListener("visibilitychange", () => [followBoard, followTeam].forEach((resume) => resume()));
  setInterval(() => live.view.drawTotals(), 1000);
  followBoard();
  signIn(recall("team"));
}

function awaitContest(trouble) {
  if (trouble) {
    showTrouble(trouble.code === "not-found" ? null : trouble);
    fill(byId("main"), h("h1", {}, "Scoreboard"),
      h("p", {class: "empty"}, "No contest is running here yet. It will appear once the organiser runs ", h("code", {}, "sibyl contest load"), "."));
  }
  setTimeout(() => call("contest").then(start, awaitContest), trouble ? AWAIT_CONTEST_MS : 0);
}

frame();
tokenFromLink("team", "board.team").then(() => awaitContest());
