// The choice of a learner and a target, as {algorithm, source}.
import {byId, fill, h} from "../shared/dom.js";

export const LEARNERS = {
  lstar: {name: "L*", kinds: ["dfa", "mealy", "moore"], about: "Angluin's L* fills an observation table until it is closed and consistent."},
  kv: {name: "Kearns–Vazirani", kinds: ["dfa", "mealy", "moore"], about: "Kearns and Vazirani's learner sifts words down a classification tree."},
  balle2: {name: "Balle's L2", kinds: ["dfa"], about: "Balle's L2 has no equivalence queries: it tests each hypothesis on sampled words."},
  qlearn: {name: "QLearn-π-OBDD", kinds: ["obdd"], about: "Nakamura's QLearn-π-OBDD keeps a classification tree for each level."},
};

const RANDOM = {
  dfa: {name: "A random DFA", size: 6, inputs: 2, source: (n, k) => `dfa:n=${n},k=${k}`},
  mealy: {name: "A random Mealy machine", size: 4, inputs: 2, source: (n, k) => `mealy:n=${n},k=${k},outputs=2`},
  moore: {name: "A random Moore machine", size: 5, inputs: 2, source: (n, k) => `moore:n=${n},k=${k},outputs=3`},
  obdd: {name: "A random OBDD", size: 8, inputs: 6, source: (n, m) => `obdd:n=${n},m=${m}`},
};
const FAVOURITES = ["catalogue:tomita-3", "catalogue:multiplexer"];
const NUMBERS = ["size", "inputs", "seed"];

const randomSource = (kind, size = RANDOM[kind].size, inputs = RANDOM[kind].inputs, seed = 1) =>
  `${RANDOM[kind].source(size, inputs)},seed=${seed}`;
const familyOf = (source) => Object.keys(RANDOM).find((kind) => source.startsWith(`${kind}:`));
const option = (value, text) => h("option", {value}, text);

export class Chooser {
  constructor(catalogue, onChoice) {
    this.catalogue = catalogue;
    fill(byId("learner"), Object.entries(LEARNERS).map(([value, {name}]) => option(value, name)));
    byId("chooser").addEventListener("change", ({target}) => {
      if (!NUMBERS.includes(target.id) || byId("chooser").reportValidity()) onChoice(this.read(target.id));
    });
  }

  exhibitsFor(algorithm) {
    return this.catalogue.filter(({kind}) => LEARNERS[algorithm].kinds.includes(kind));
  }

  firstSourceFor(algorithm) {
    const favourite = this.exhibitsFor(algorithm).find(({source}) => FAVOURITES.includes(source));
    return favourite?.source ?? randomSource(LEARNERS[algorithm].kinds[0]);
  }

  // Another learner keeps the target if it can, so that the two can be compared.
  read(changed) {
    const [algorithm, target] = [byId("learner").value, byId("target").value];
    if (changed === "learner") {
      const kind = familyOf(this.source) ?? this.catalogue.find(({source}) => source === this.source)?.kind;
      return {algorithm, source: LEARNERS[algorithm].kinds.includes(kind) ? this.source : this.firstSourceFor(algorithm)};
    }
    const numbers = changed === "target" ? [] : NUMBERS.map((id) => byId(id).valueAsNumber);
    return {algorithm, source: RANDOM[target] ? randomSource(target, ...numbers) : target};
  }

  // Until a learner is chosen. It gets `source` if it can learn that.
  showNone(source) {
    this.source = source;
    byId("learner").selectedIndex = -1;
    for (const id of ["target", ...NUMBERS]) byId(id).parentElement.hidden = true;
  }

  show({algorithm, source}) {
    const [family, exhibits] = [familyOf(source), this.exhibitsFor(algorithm)];
    this.source = source;
    fill(byId("target"),
      exhibits.length > 0 && h("optgroup", {label: "From the catalogue"},
        exhibits.map((each) => option(each.source, `${each.source.split(":")[1]}: ${each.about}`))),
      h("optgroup", {label: "Generated"}, LEARNERS[algorithm].kinds.map((kind) => option(kind, RANDOM[kind].name))));
    byId("learner").value = algorithm;
    byId("target").parentElement.hidden = false;
    byId("target").value = family ?? source;
    fill(byId("about"), LEARNERS[algorithm].about);
    fill(byId("size-name"), family === "obdd" ? "Nodes" : "States");
    fill(byId("inputs-name"), family === "obdd" ? "Variables" : "Letters");
    ["n", "[km]", "seed"].forEach((key, i) => {
      byId(NUMBERS[i]).value = source.match(`\\b${key}=(\\d+)`)?.[1] ?? 1;
      byId(NUMBERS[i]).parentElement.hidden = !family;
    });
  }
}
