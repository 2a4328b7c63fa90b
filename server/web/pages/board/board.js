// The live scoreboard.
import {call, follow} from "../shared/api.js";
import {byId, fill, h} from "../shared/dom.js";
import {CONTEST_PAGES, frame, showTrouble} from "../shared/frame.js";
import {SignIn} from "./signin.js";
import {drawAttempts} from "./team.js";
import {phaseInLink, View} from "./view.js";

const live = {skew: 0, connected: false, stop: null};

frame(CONTEST_PAGES);
const view = new View(() => followBoard(phaseInLink()), () => Date.now() + live.skew);

function showBoard(board, phase) {
  const wanted = phaseInLink();
  if (!phase && board.contest.phases.some(({name}) => name === wanted)) return followBoard(wanted);
  if (!live.connected) call("contest").then(({now}) => (live.skew = Date.parse(now) - Date.now()), () => {});
  live.connected = true;
  showTrouble(null);
  view.source = "Updates live";
  view.show(board);
}

// With a phase, "not-found" may be about that alone, so the contest is sought without it.
function showInterruption(trouble, phase) {
  const isMissing = trouble.code === "not-found";
  live.connected = false;
  if (isMissing && phase) return followBoard(null);
  showTrouble(isMissing ? null : trouble);
  view.source = "Not updating";
  if (isMissing) view.showNoContest();
  else view.draw();
}

// A hidden tab lets go of its stream, as a browser allows only six to one server.
function followBoard(phase) {
  live.stop?.();
  if (document.hidden) return;
  live.stop = follow("board", phase ? {phase} : {}, null, (board) => showBoard(board, phase), (trouble) => showInterruption(trouble, phase));
}

function showTeam(own, content) {
  fill(byId("team"), content);
  if (own === view.own) return;
  view.own = own;
  view.draw();
}

byId("aside").append(h("section", {id: "team", class: "card stack"}));
byId("theme").addEventListener("click", () => view.draw());
document.addEventListener("visibilitychange", () => followBoard(phaseInLink()));
setInterval(() => view.drawTotals(), 1000);
followBoard(phaseInLink());
const visitor = new SignIn("team", "board.team", {
  onResult: (result) => showTeam(result.team, drawAttempts(result, visitor)),
  onOutside: (content) => showTeam(null, content),
});
