// Model JSON (docs/reference/models.md) for pages. In an unfinished model a successor may be null.

// The table of kinds, as in common/model/kind.c. Pages ask it, and never compare a kind's name.
const KINDS = {
  dfa: {title: "DFA", word: "symbols", label: "acceptance", answer: "verdict", row: "state"},
  mealy: {title: "Mealy machine", word: "symbols", label: "output", answer: "transitions", row: "state"},
  moore: {title: "Moore machine", word: "symbols", label: "output", answer: "states", row: "state"},
  obdd: {title: "OBDD", word: "assignment", label: "variable", answer: "verdict", row: "node"},
};

// These take anything with a `kind`: a model, an exercise or an attempt.
export const traitsOf = ({kind}) => KINDS[kind];
export const isObdd = (it) => traitsOf(it).word === "assignment";
export const isAcceptor = (it) => traitsOf(it).label === "acceptance";
export const hasOutputs = (it) => traitsOf(it).label === "output";
export const labelsTransitions = (it) => traitsOf(it).answer === "transitions";
export const hasStateOutputs = (it) => traitsOf(it).answer === "states";

export const SINKS = 2;
export const startOf = (model) => (isObdd(model) ? model.root : model.initial);
export const sizeOf = (model) => (isObdd(model) ? model.nodes.length + SINKS : model.transitions.length);

// By symbol, or an OBDD node's low and high.
export function successors(model, state) {
  if (!isObdd(model)) return model.transitions[state];
  return state < SINKS ? [] : model.nodes[state - SINKS].slice(1);
}

// A word (an array of names, or an OBDD's string of bits) as people type it.
export function wordText(word, alphabet = word) {
  if (typeof word === "string") return word;
  return word.join(alphabet.every((name) => [...name].length === 1) ? "" : " ") || "ε";
}

// The word that was typed: symbols run together, or with spaces or commas between them.
export function parseWord(typed, alphabet) {
  const longestFirst = [...alphabet].sort((a, b) => b.length - a.length);
  const word = [];
  for (let rest = typed; rest;) {
    const symbol = longestFirst.find((name) => rest.startsWith(name));
    if (symbol) word.push(symbol);
    else if (!/^[\s,ε]/.test(rest)) throw new Error(`The alphabet cannot spell “${[...rest.split(/\s/)[0]].slice(0, 20).join("")}”. Its symbols are ${alphabet.join(", ")}.`);
    rest = rest.slice(symbol?.length ?? 1);
  }
  return word;
}

// For words and answers.
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// The run of a finished model on a word: {states, edges, answer}. An edge is [state, column], and
// the answer is a boolean or a list of outputs.
export function run(model, word) {
  const states = [startOf(model)];
  const edges = [];
  const here = () => states[states.length - 1];
  const take = (column) => {
    edges.push([here(), column]);
    states.push(successors(model, here())[column]);
  };
  if (isObdd(model)) {
    while (here() >= SINKS) take(Number(word[model.nodes[here() - SINKS][0]]));
    return {states, edges, answer: here() === 1};
  }
  word.forEach((name) => take(model.alphabet.indexOf(name)));
  const answer = isAcceptor(model) ? model.accepting.includes(here())
    : hasStateOutputs(model) ? states.map((state) => model.outputs[state])
      : edges.map(([state, column]) => model.outputs[state][column]);
  return {states, edges, answer};
}
