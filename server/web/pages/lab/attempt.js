// A student's attempt at one exercise: its queries, which the server keeps, and what they show.
import {call, post} from "../shared/api.js";
import {readQueries} from "../shared/classroom.js";
import {hasOutputs, run, same} from "../shared/model.js";

const [MOST_WORDS, MOST_SYMBOLS] = [400, 20000]; // in one request
const LONGEST_PREFIX = 32;

const keyOf = (word) => JSON.stringify(word);

// As many of the words as one request can take, and one at least.
function firstBatch(words) {
  let symbols = 0;
  return words.slice(0, MOST_WORDS).filter((word, i) => (symbols += word.length) <= MOST_SYMBOLS || !i);
}

export class Attempt {
  constructor(id, kind, token) {
    Object.assign(this, {id, kind, token, pending: Promise.resolve(), busy: 0});
    this.replace([]);
  }

  replace(queries) {
    Object.assign(this, {queries: [], known: new Map()});
    this.add(queries);
  }

  add(queries) {
    for (const query of queries) {
      const word = query.word ?? query.counterexample;
      this.queries.push(query);
      if (word === null || query.continues) continue;
      this.known.set(keyOf(word), query.answer);
      if (hasOutputs(this)) this.addPrefixes(word, query.answer);
    }
  }

  // Outputs answer the prefixes too; a table has use only for short ones.
  addPrefixes(word, outputs) {
    const initial = outputs.length - word.length; // a Moore machine's
    for (let length = Math.min(word.length, LONGEST_PREFIX); length + initial > 0; length--) {
      this.known.set(keyOf(word.slice(0, length)), outputs.slice(0, length + initial));
    }
  }

  // Undefined if she has not been told.
  answerTo(word) {
    return this.known.get(keyOf(word));
  }

  // One request at a time, so that the list keeps the server's order.
  inTurn(work) {
    this.busy++;
    const result = this.pending.then(work).finally(() => this.busy--);
    this.pending = result.catch(() => null);
    return result;
  }

  async read() {
    this.replace(await readQueries((from) => call("attempt.record", {attempt: this.id, from}, this.token)));
  }

  load() {
    return this.inTurn(() => this.read());
  }

  play(action, body) {
    return post(`/play/${action}`, {attempt: this.id, ...body}, this.token);
  }

  // Asks those of the words that she has not been told, and gives whether the budget covered them.
  ask(words) {
    return this.inTurn(async () => {
      const distinct = new Map(words.map((word) => [keyOf(word), word]));
      if (hasOutputs(this)) words.forEach((word) => word.forEach((_, i) => distinct.delete(keyOf(word.slice(0, i)))));
      const unknown = firstBatch([...distinct.values()].filter((word) => this.answerTo(word) === undefined));
      const {answers} = unknown.length ? await this.play("ask", {words: unknown}) : {answers: []};
      this.add(answers.map((answer, i) => ({word: unknown[i], answer})));
      return answers.length === unknown.length;
    });
  }

  // Asks an equivalence query, unless a counterexample already refutes the model: then it gives
  // that. One may have gone to another tab, or its reply been lost, so the record is read first.
  check(model) {
    return this.inTurn(async () => {
      await this.read();
      const refutation = this.refutationOf(model);
      if (!refutation) this.add([await this.play("check", {model})]);
      return refutation;
    });
  }

  // The equivalence queries that got one, oldest first.
  counterexamples() {
    return this.queries.filter((query) => query.counterexample);
  }

  // The latest counterexample that the model gets wrong, if any.
  refutationOf(model) {
    return this.counterexamples().filter(({counterexample, answer}) => !same(run(model, counterexample).answer, answer)).pop()?.counterexample;
  }
}
