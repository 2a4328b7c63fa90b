// What a team's page and the organiser's share: both show only to the holder of a token.
import {noContest} from "../board/format.js";
import {SignIn} from "../board/signin.js";
import {call} from "../shared/api.js";
import {byId, fill, h, troubleView} from "../shared/dom.js";
import {CONTEST_PAGES, frame, showTrouble} from "../shared/frame.js";

export const card = (title, ...content) => h("section", {class: "card stack"}, h("h2", {}, title), content);
export const part = (id) => h("div", {id, class: "stack"});

export class PrivatePage {
  // `layOut` makes the page from the first result of the call `name`, with the forms, so that no
  // update loses what is being typed. `parts` gives what changes, by the id of its part.
  constructor(role, name, layOut, parts) {
    frame(CONTEST_PAGES);
    this.drawn = null;
    this.visitor = new SignIn(role, name, {
      onResult: (result) => this.show(result, layOut, parts),
      onOutside: (content) => this.showInstead(content),
      onTrouble: (trouble) => (trouble.code === "not-found" ? this.showInstead(noContest()) : showTrouble(trouble)),
    });
  }

  showInstead(content) {
    this.drawn = null;
    showTrouble(null);
    fill(byId("main"), h("section", {id: "outside", class: "card stack"}, content));
  }

  // A part that has not changed is left alone, and so is any selection in it.
  show(result, layOut, parts) {
    showTrouble(null);
    if (!this.drawn) {
      fill(byId("main"), layOut(result));
      this.drawn = new Map();
    }
    for (const [id, content] of Object.entries(parts(result))) {
      const fresh = h("div", {}, content);
      const markup = new XMLSerializer().serializeToString(fresh);
      if (markup !== this.drawn.get(id)) fill(byId(id), [...fresh.childNodes]);
      this.drawn.set(id, markup);
    }
  }

  // Makes a call, and tells in the element `where` of a refusal, or else says `done`. Gives the result or null.
  async act(where, name, parameters, done) {
    const tell = (content) => byId(where) && fill(byId(where), content);
    try {
      const result = await call(name, parameters, this.visitor.token);
      tell(done && h("p", {class: "notice good"}, done));
      return result;
    } catch (trouble) {
      tell(troubleView(trouble));
      return null;
    }
  }
}

export const outcome = (id) => h("div", {id, class: "outcome", role: "status"});

// A form's handler, which is not run again until it has ended.
export const submitting = (send) => async (event) => {
  event.preventDefault();
  const button = event.target.querySelector("button");
  button.disabled = true;
  await send();
  button.disabled = false;
};
