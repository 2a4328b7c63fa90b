// Membership queries, and the answers so far.
import {queryList, shownAnswer, shownWord, variablesOf} from "../shared/classroom.js";
import {badge, fill, h} from "../shared/dom.js";
import {isObdd, parseWord, run, same, wordText} from "../shared/model.js";
import {modelOf} from "./draft.js";
import {budgetNotice} from "./notices.js";

// Each gives {field, keys, word()}, and may have clear(), which gives a way to undo it. The word is
// null if she has typed nothing since her last, so that a double click or Enter does not ask ε.

function wordEntry({input_names: alphabet}) {
  const spaced = wordText(["x", "x"], alphabet) !== "xx";
  const input = h("input", {
    id: "word", class: "mono", "aria-label": "The word to ask", placeholder: "ε (the empty word)",
    autocomplete: "off", autocapitalize: "none", spellcheck: "false", maxlength: 1000,
  });
  let cleared = false;
  const append = (name) => (input.value += spaced && input.value ? ` ${name}` : name);
  const erase = () => (input.value = input.value.replace(spaced ? /\s*\S+\s*$/ : /.$/u, ""));
  const key = (onclick, label, text) => h("button", {type: "button", class: "small mono repeats", "aria-label": label, onclick}, text);
  return {
    field: input,
    keys: [alphabet.map((name) => key(() => append(name), `Add ${name}`, name)),
      key(() => (input.value = "ε"), "The empty word", "ε"), key(erase, "Remove the last symbol", "⌫")],
    word: () => (cleared && !input.value ? null : parseWord(input.value, alphabet)),
    clear() {
      const typed = input.value;
      Object.assign(input, {value: "", placeholder: "Another word"});
      cleared = true;
      return () => (input.value = input.value || typed || "ε");
    },
  };
}

function assignmentEntry(exercise) {
  const input = h("input", {
    id: "word", class: "mono", "aria-label": "The assignment to ask", value: "0".repeat(exercise.inputs),
    autocomplete: "off", inputmode: "numeric", oninput: () => showBits(),
  });
  const typed = () => input.value.replace(/\s/g, "");
  const bits = () => variablesOf(exercise).map((_, i) => (typed()[i] === "1" ? 1 : 0));
  const flip = (place) => {
    input.value = bits().map((bit, i) => (i === place ? 1 - bit : bit)).join("");
    showBits();
  };
  const keys = variablesOf(exercise).map((name, i) => h("button", {type: "button", class: "bit mono repeats", onclick: () => flip(i)},
    h("small", {}, name), h("span")));
  const showBits = () => bits().forEach((bit, i) => {
    keys[i].setAttribute("aria-pressed", String(bit === 1));
    keys[i].lastChild.textContent = bit;
  });
  const word = () => {
    if (typed() !== bits().join("")) throw new Error(`Give a 0 or a 1 for each of the ${exercise.inputs} variables.`);
    return typed();
  };
  showBits();
  return {field: input, keys, word};
}

export function askPanel(bench) {
  const {exercise, attempt} = bench;
  const entry = (isObdd(exercise) ? assignmentEntry : wordEntry)(exercise);
  const [used, said, list] = [h("span", {class: "muted small"}), h("div", {id: "heard", role: "status"}), h("div", {id: "answers", class: "stack"})];
  const spent = h("div", {id: "spent", role: "status"});
  const showList = queryList(list, exercise, "The answers will collect here.");
  const ask = async () => {
    const word = entry.word();
    if (word === null) return;
    const known = attempt.answerTo(word) !== undefined;
    const restore = entry.clear?.();
    await bench.ask([word]).catch((trouble) => {
      restore?.();
      throw trouble;
    });
    list.querySelector(".scroll")?.scrollTo(0, 0);
    fill(said, h("p", {class: known ? "notice" : "unseen"}, known && "You know that already: ",
      h("span", {class: "mono word"}, shownWord(exercise, word)), " gives ", shownAnswer(exercise, attempt.answerTo(word))));
  };
  const submit = (event) => {
    event.preventDefault();
    bench.perform(said, ask);
  };
  const controls = h("fieldset", {class: "stack"},
    h("div", {class: "row entry"}, entry.field, h("button", {id: "ask", class: "primary"}, "Ask")),
    h("div", {class: "row keys"}, entry.keys));
  const show = () => {
    const {model, gaps} = modelOf(exercise, bench.work.draft);
    const mark = (word, answer) => !gaps && !same(run(model, word).answer, answer) && badge("bad", "≠ yours");
    controls.disabled = !bench.open;
    const {membership, budget, cost, cost_budget: most} = bench.exercise.attempt;
    const spending = [(most === null || budget < most) && `${membership} of ${budget}`, most !== null && `${cost} of ${most} resets and symbols`];
    fill(used, `${spending.filter(Boolean).join(", ")} used`);
    const notice = bench.open && budgetNotice(bench.exercise.attempt);
    if (spent.textContent !== (notice?.textContent ?? "")) fill(spent, notice);
    showList(attempt.queries, mark);
  };
  const element = h("section", {class: "card stack asking"},
    h("div", {class: "row apart"}, h("h2", {}, "Membership queries"), used),
    h("form", {onsubmit: submit}, controls), said, spent, list);
  return {element, show};
}
