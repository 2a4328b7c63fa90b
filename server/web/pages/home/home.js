// The landing page: the contest if there is one, or else a small machine whose runs can be traced.
import {call} from "../shared/api.js";
import {byId, fill, h} from "../shared/dom.js";
import {drawModel} from "../shared/draw.js";
import {CONTEST_PAGES, frame} from "../shared/frame.js";
import {run} from "../shared/model.js";
import {showContest} from "./contest.js";

const ENDS_IN_ABB = {
  kind: "dfa", alphabet: ["a", "b"], initial: 0, accepting: [3], transitions: [[1, 0], [1, 2], [1, 3], [1, 0]],
};

function show(chosen) {
  const choice = (word) => h("button",
    {id: `word-${word}`, class: "small mono", "aria-pressed": String(word === chosen), onclick: () => show(word)},
    word, run(ENDS_IN_ABB, [...word]).answer ? " ✓ yes" : " ✗ no");
  fill(byId("example"),
    drawModel(ENDS_IN_ABB, run(ENDS_IN_ABB, [...chosen])),
    h("div", {class: "row"}, ["ab", "abb", "bba", "aabb"].map(choice)));
}

function start(contest) {
  frame(contest ? CONTEST_PAGES : undefined);
  byId("main").hidden = false;
  if (contest) showContest(contest);
  else show("abb");
}

call("contest").then(start, () => start(null));
