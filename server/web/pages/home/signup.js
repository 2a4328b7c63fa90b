// How a visitor gets into the contest: the form to sign up, or the way to her team's page.
import {keep, post, recall} from "../shared/api.js";
import {byId, fill, h, troubleView} from "../shared/dom.js";
import {submitting} from "../team/private.js";

const field = (id, label, attributes) => h("label", {class: "field"}, label, h("input", {id, ...attributes}));

const ONE_TOKEN = "This browser keeps your team’s token. To sign up another team, first sign out on your team’s page.";

async function signUp() {
  // Another tab has signed up since this form was drawn. A second token would be lost at a reload.
  if (recall("team")) return fill(byId("refusal"), troubleView({message: ONE_TOKEN}));
  const form = Object.fromEntries(["name", "contact", "members"].map((id) => [id, byId(id).value.trim()]).filter(([, text]) => text));
  try {
    const {token} = await post("/signup", form);
    if (!recall("team")) keep("team", token);
    location.assign(`/team#token=${token}`);
  } catch (trouble) {
    fill(byId("refusal"), troubleView(trouble));
  }
}

const signupForm = () => h("form", {id: "signup", class: "card stack", onsubmit: submitting(signUp)},
  h("h2", {}, "Sign up"),
  field("name", "Team name", {required: true, autocomplete: "off"}),
  field("contact", "Mail address", {required: true, inputmode: "email", autocomplete: "email", maxlength: 254}),
  field("members", "Members and affiliation (optional)", {maxlength: 500}),
  h("p", {class: "muted"}, "Your team’s name will be public. Only the organiser sees the rest. ", h("a", {href: "/team"}, "Signed up already?")),
  h("button", {id: "sign-up", class: "primary"}, "Ask for a place"),
  h("div", {id: "refusal", role: "alert"}));

function whyNoForm({signup}) {
  if (recall("team")) return ONE_TOKEN;
  return signup === false ? "Sign-ups have closed." : "Teams take part by the organiser’s invitation.";
}

export const drawEntrance = (contest) => (contest.signup && !recall("team") ? signupForm()
  : h("section", {id: "entrance", class: "card stack"}, h("h2", {}, "Your team"), h("p", {class: "muted"}, whyNoForm(contest)),
    h("a", {class: "button primary", href: "/team"}, "Open your team’s page")));
