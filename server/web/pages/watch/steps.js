// A step's sentence, its costs and its queries (common/learn/explain/narrator.h).
import {badge, count, h, scrollBox} from "../shared/dom.js";
import {isObdd} from "../shared/model.js";
import {isVerdict} from "./player.js";

export const heading = (title, ...aside) => h("div", {class: "row apart"}, h("h2", {}, title), h("p", {class: "row"}, aside));
export const legend = (...items) => h("ul", {class: "legend"},
  items.filter(Boolean).map(([sample, text]) => h("li", {}, sample, " ", text)));
export const star = () => h("span", {class: "star", role: "img", "aria-label": "new"}, "✱");

function occasion(step) {
  if (step.correct === false) return badge("bad", "✗ Wrong hypothesis");
  if (isVerdict(step)) return step.counterexample === null ? badge("good", "✓ No counterexample") : badge("bad", "✗ Counterexample");
  return step.asked ? badge("info", "Asking") : badge("plain", "Reasoning");
}

// `verdict` is the latest step that sought a counterexample, if there has been one.
export const drawWhy = (step, verdict) => [
  occasion(step),
  verdict && verdict !== step && h("span", {class: "muted small"}, "Latest counterexample: ", h("code", {}, verdict.counterexample)),
  h("p", {}, step.why),
];

export function drawCosts(step, before, target) {
  const figure = (name, key) => h("div", {}, h("dt", {}, name),
    h("dd", {id: `total-${key}`}, step[key].toLocaleString("en"),
      before && step[key] > before[key] && h("small", {}, ` +${step[key] - before[key]}`)));
  return [figure("Membership", "membership"), figure("Equivalence", "equivalence"), figure(isObdd(target) ? "Nodes" : "States", "size")];
}

const drawQuery = (query) => h("li", {class: !query.new && "again"},
  h("span", {}, query.word), h("span", {class: "muted"}, " → "), h("strong", {}, query.answer),
  !query.new && h("span", {class: "muted", role: "img", "aria-label": "free"}, " ↺"));

export function drawQueries(step, before) {
  const paid = step.membership - (before?.membership ?? 0);
  const tally = `${count(paid, "membership query", "membership queries")}${step.asked > paid ? `, and ${step.asked - paid} free` : ""}`;
  const unlisted = step.asked - step.queries.length;
  return [
    h("div", {class: "row apart"}, h("h2", {class: "eyebrow"}, step.asked ? tally : "Membership queries"),
      step.queries.some((query) => !query.new) && legend(["↺", "known anyway"])),
    !step.asked ? h("p", {class: "muted small"}, "None in this step.")
      : scrollBox("This step's membership queries",
        h("ul", {class: "asked"}, step.queries.map(drawQuery),
          unlisted > 0 && h("li", {class: "again"}, `and ${count(unlisted, "other")}`))),
  ];
}
