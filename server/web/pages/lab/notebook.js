// Her own work on one attempt: the hypothesis and the table. The server keeps it for any device, and
// this browser keeps a copy, for its other tabs and for when the server is out of reach. Of two
// versions, the one that was edited later wins, and Undo brings back the other.
import {forget, keep, recall} from "../shared/api.js";

const MOST_UNDOS = 100;

const shelfOf = ({joined}) => `work.${joined}.`;
const undoable = (text) => JSON.stringify((({draft, table}) => ({draft, table}))(JSON.parse(text)));

export const forgetNotebooks = (student) => forget(shelfOf(student));

export class Notebook {
  // `work` starts blank. Panels change it in place, and then call commit(). `onChange` tells of
  // any other change, to it or to `trouble`.
  constructor({session, student, attempt, work, onChange}) {
    Object.assign(this, {session, attempt, work, onChange, key: `${shelfOf(student)}${attempt}`, text: JSON.stringify(work)});
    Object.assign(this, {past: [], edited: -1, stored: -1, revision: 0, pending: Promise.resolve(), trouble: null});
  }

  async open(revision) {
    if (revision) await this.load();
    this.reread();
    this.past = [];
  }

  // Gives whether the work has changed.
  record() {
    const [before, text] = [this.text, JSON.stringify(this.work)];
    if (undoable(before) !== undoable(text)) this.past = [...this.past, undoable(before)].slice(-MOST_UNDOS);
    this.text = text;
    return text !== before;
  }

  consider({edited = 0, ...work}) {
    if (edited <= this.edited) return;
    this.edited = edited;
    Object.assign(this.work, work);
    if (this.record()) this.onChange();
  }

  reread() {
    if (recall(this.key)) this.consider(recall(this.key));
  }

  async load() {
    const {revision, work} = await this.session.call("lab.work", {attempt: this.attempt});
    const version = JSON.parse(work);
    this.consider(version);
    Object.assign(this, {revision, stored: version.edited});
  }

  version() {
    return {...this.work, edited: this.edited};
  }

  async save() {
    const version = this.version();
    const {revision} = await this.session.call("lab.save", {attempt: this.attempt, work: JSON.stringify(version)});
    Object.assign(this, {revision, stored: version.edited});
  }

  // `revision` is the server's, if known. What fails is tried again at the next call.
  sync(revision = 0) {
    const exchange = async () => {
      if (revision > this.revision) await this.load();
      if (this.edited > this.stored) await this.save();
    };
    this.pending = this.pending.then(exchange).catch((trouble) => trouble.message).then((trouble = null) => {
      if (trouble === this.trouble) return;
      this.trouble = trouble;
      this.onChange();
    });
    return this.pending;
  }

  publish() {
    this.edited = Math.max(Math.round(this.session.clock.now()), this.edited + 1);
    keep(this.key, this.version());
    this.sync();
  }

  // Gives whether there was anything to commit.
  commit() {
    const changed = this.record();
    if (changed) this.publish();
    return changed;
  }

  undo() {
    Object.assign(this.work, JSON.parse(this.past.pop()));
    this.text = JSON.stringify(this.work);
    this.publish();
    this.onChange();
  }
}
