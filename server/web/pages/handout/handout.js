// A lab's handout, for the screen or one sheet of paper.
import {call} from "../shared/api.js";
import {summary} from "../shared/classroom.js";
import {byId, count, fill, h} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {addressedLab, keptToken} from "../shared/session.js";

// "# " starts a heading and "- " an item of a list.
function blocksOf(paragraphs) {
  const blocks = [];
  for (const text of paragraphs) {
    if (text.startsWith("- ")) {
      if (blocks[blocks.length - 1]?.tagName !== "UL") blocks.push(h("ul"));
      blocks[blocks.length - 1].append(h("li", {}, text.slice(2)));
    } else {
      blocks.push(text.startsWith("# ") ? h("h2", {}, text.slice(2)) : h("p", {}, text));
    }
  }
  return blocks;
}

function show({title, handout, exercises}) {
  const item = (exercise) => h("li", {}, h("b", {}, exercise.title), ` (${count(exercise.points, "point")}). ${summary(exercise)}.`);
  document.title = `${title} · Handout`;
  fill(byId("main"), h("article", {class: "card sheet"},
    h("div", {class: "row apart"},
      h("div", {}, h("p", {class: "eyebrow"}, "Lab handout"), h("h1", {}, title)),
      h("button", {class: "small unprinted", onclick: () => print()}, "Print")),
    blocksOf(handout ?? []),
    h("h2", {}, "The exercises"),
    h("ol", {}, exercises.map(item))));
}

frame();
const role = new URLSearchParams(location.search).has("lecturer") ? "lecturer" : "student";
if (keptToken(role)) call("lab.handout", role === "lecturer" ? {lab: addressedLab()} : {}, keptToken(role)).then(show, showTrouble);
else showTrouble({message: "The handout needs a browser that is signed in to its lab, and that allows this site to store data."});
