// Following a call as the holder of a token, which may come from a link, a form or an earlier visit.
import {call, follow, keep, recall, tokenFromLink} from "../shared/api.js";
import {byId, h} from "../shared/dom.js";

const AWAIT_APPROVAL_MS = 3000;
const FORMS = {
  team: {title: "Your team", label: "Invitation or token", placeholder: "sibyl://…",
    help: "Paste your invitation or token to see your own attempts, frozen ones included. This browser keeps it until you sign out.",
    refused: "This server does not know that token as a team’s. It may have been replaced; ask the organiser."},
  organiser: {title: "Organiser", label: "The organiser’s token", placeholder: "Token",
    help: "Paste the token from organiser.token in the server’s data folder. This browser keeps it until you sign out.",
    refused: "That is not the organiser’s token."},
};

// Only the token is ever sent, and only to this server. A header can hold nothing but ASCII.
const tokenIn = (text) => (text.match(/sibyl:\/\/([^@\s]+)@|#token=(\S+)/)?.slice(1).find(Boolean) ?? text.trim()).replace(/[^!-~]/g, "?");

// Text to be copied, which one click selects. A page has no clipboard over plain HTTP.
export const copyable = (id, text) => h("div", {class: "copyable"}, h("pre", {id}, text), navigator.clipboard
  && h("button", {class: "small", onclick: ({target}) => navigator.clipboard.writeText(text).then(() => (target.textContent = "Copied"), () => {})}, "Copy"));

export class SignIn {
  // `role` is a key of FORMS. `onResult` gets the results of the call `name`. `onOutside` gets what to
  // show in their place: the form, or how a sign-up stands. `onTrouble` gets other refusals.
  constructor(role, name, {onResult, onOutside, onTrouble = () => {}}) {
    Object.assign(this, {role, name, onResult, onOutside, onTrouble, token: null, stop: null, shown: null});
    const takeLink = () => tokenFromLink(role, name).then((token) => this.use(token));
    addEventListener("hashchange", () => location.hash.includes("token=") && takeLink());
    addEventListener("storage", ({key}) => key === `sibyl.${role}` && this.use(recall(role)));
    document.addEventListener("visibilitychange", () => this.listen());
    takeLink();
  }

  get link() {
    return `${location.origin}/team#token=${this.token}`;
  }

  use(token, trouble) {
    Object.assign(this, {token, shown: null});
    this.onOutside(token ? h("p", {class: "muted"}, "Signing in…") : this.form(trouble));
    this.listen();
  }

  adopt(token) {
    keep(this.role, token);
    this.use(token);
  }

  // A hidden tab lets go of its stream, as a browser allows only six to one server.
  listen() {
    this.stop?.();
    if (!this.token || document.hidden) return;
    this.stop = follow(this.name, {}, this.token, this.onResult, (trouble) => (trouble.code === "denied" ? this.explain() : this.onTrouble(trouble)));
  }

  // A refused token may be a sign-up's. An approval can come between the refusal and the question.
  async explain() {
    const {token, stop} = this;
    const unless = (code) => (trouble) => (trouble.code === code ? null : {});
    let signup = this.role === "team" ? await call("signup.state", {token}).catch(unless("not-found")) : null;
    if (signup?.state === "approved") signup = await call(this.name, {}, token).then(() => ({}), unless("denied"));
    if (stop !== this.stop || token !== this.token) return;
    if (!signup) {
      if (recall(this.role) === token) keep(this.role, null);
      return this.use(null, FORMS[this.role].refused);
    }
    if (signup.state && signup.state !== this.shown) this.onOutside(this.standing(signup));
    this.shown = signup.state ?? this.shown;
    if (signup.state === "rejected") return;
    const timer = setTimeout(() => this.listen(), AWAIT_APPROVAL_MS);
    this.stop = () => clearTimeout(timer);
  }

  // With a `warning`, it asks first.
  signOutButton(warning) {
    return h("button", {id: "sign-out", class: "small", onclick: () => (!warning || confirm(warning)) && this.adopt(null)}, "Sign out");
  }

  standing({name, state, reason}) {
    const waits = state === "waiting";
    return [
      h("div", {class: "row apart"}, h("h2", {}, h("bdi", {}, name)), this.signOutButton(waits && "Only your link leads back to this sign-up. Have you saved it?")),
      waits ? [
        h("p", {class: "notice info", role: "status"}, h("strong", {}, "Waiting for the organiser."), " Once you are approved, your team’s page shows your invitation."),
        h("p", {}, "No mail will come, so save this link. Whoever has it can play as your team."), copyable("link", this.link),
      ] : h("p", {class: "notice bad", role: "status"}, h("strong", {}, "The organiser has turned down this sign-up."), " ", reason),
    ];
  }

  form(trouble) {
    const {title, label, placeholder, help} = FORMS[this.role];
    const submit = (event) => {
      event.preventDefault();
      this.adopt(tokenIn(byId("token").value));
    };
    return [
      h("h2", {}, title), h("p", {class: "muted small"}, help),
      h("form", {class: "row", onsubmit: submit},
        h("input", {id: "token", type: "password", required: true, autocomplete: "off", placeholder, "aria-label": label}),
        h("button", {id: "sign-in", class: "primary"}, "Sign in")),
      trouble && h("p", {class: "notice bad", role: "alert"}, trouble),
      recall(this.role) && h("button", {id: "go-back", onclick: () => this.use(recall(this.role))}, "Use the token that this browser keeps"),
    ];
  }
}
