// A student's or a lecturer's sign-in to one lab. A browser keeps one for each lab, and a tab's
// address says which is its own. `role` is "student" or "lecturer".
import {call, keep, recall} from "./api.js";
import {Clock} from "./classroom.js";
import {showTrouble} from "./frame.js";
import {released} from "./press.js";

// {token, lab, title, name} for each lab.
export const signIns = (role) => recall(`${role}.labs`) ?? [];

export const addressedLab = () => new URLSearchParams(location.search).get("lab") ?? undefined;

// For the lab in the address, or else the one that was opened last.
export const keptToken = (role) => (addressedLab() ? signIns(role).find(({lab}) => lab === addressedLab())?.token : recall(role));

export function remember(role, signIn) {
  keep(`${role}.labs`, [...signIns(role).filter(({lab}) => lab !== signIn.lab), signIn]);
  keep(role, signIn.token);
  history.replaceState(history.state, "", `?${new URLSearchParams({lab: signIn.lab})}${location.hash}`);
}

// It goes by the token, so a stale tab cannot sign out whoever came after.
function forgetToken(role, token) {
  keep(`${role}.labs`, signIns(role).filter((each) => each.token !== token));
  if (recall(role) === token) keep(role, null);
}

// The browser forgets the token at once, and the server ends it. Gives whether the server was reached.
export function signOut(role, token) {
  forgetToken(role, token);
  return call("lab.leave", {}, token).then(() => true, ({code}) => code !== "offline");
}

// It polls. A browser allows a site six connections in all its tabs, and an event stream would hold one.
export class Session {
  // `page` has read(), which makes its call; receive(result); and close(trouble), which comes once.
  constructor(role, token, page) {
    Object.assign(this, {role, token, page, clock: new Clock(), stopper: new AbortController(), asked: 0, heard: 0});
    this.listen("visibilitychange", () => document.hidden || this.refresh());
    for (const type of ["storage", "pageshow"]) this.listen(type, () => this.endIfSignedOut());
  }

  get ended() {
    return this.stopper.signal.aborted;
  }

  // By another tab, or before Back brought this page out of the browser's cache.
  endIfSignedOut() {
    if (this.lab && !signIns(this.role).some(({lab}) => lab === this.lab)) this.end();
  }

  listen(type, listener) {
    addEventListener(type, listener, {signal: this.stopper.signal});
  }

  call(name, parameters) {
    return call(name, parameters, this.token);
  }

  async poll(milliseconds) {
    while (!this.ended) {
      if (!document.hidden || !this.lab) await this.refresh();
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
    }
  }

  // A reply that a later one has overtaken is dropped.
  async refresh() {
    const turn = ++this.asked;
    const [result, trouble] = await this.page.read().then((value) => [value], (reason) => [null, reason]);
    await released();
    if (this.ended || turn < this.heard) return;
    this.heard = turn;
    if (trouble?.status === 401) forgetToken(this.role, this.token);
    if (["denied", "not-found"].includes(trouble?.code)) return this.end(trouble);
    showTrouble(trouble);
    if (result) this.receive(result);
  }

  receive({now, ...view}) {
    if (!this.lab) remember(this.role, {token: this.token, lab: view.lab, title: view.title, name: view.name});
    this.lab = view.lab;
    this.clock.set(now, view.ends);
    this.page.receive(view);
  }

  end(trouble) {
    if (this.ended) return;
    this.stopper.abort();
    showTrouble(null);
    this.page.close(trouble);
  }
}
