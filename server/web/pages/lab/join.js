// The form by which a student joins a lab.
import {keep, post, recall} from "../shared/api.js";
import {byId, fill, h, troubleView} from "../shared/dom.js";
import {remember, signIns} from "../shared/session.js";

const CODE_LENGTH = 9;

const codeInput = (id, placeholder, more) => h("input",
  {id, class: "mono", required: true, placeholder, autocomplete: "off", autocapitalize: "characters", spellcheck: "false", ...more});

const nameField = () => [
  h("label", {class: "field"}, "Your name", h("input", {id: "name", required: true, autocomplete: "name"})),
  h("p", {class: "muted small"}, "Your name is for your lecturer's marks. The projector shows a pseudonym.")];

const ownCodeField = () => [
  h("label", {class: "field"}, "Your own code", codeInput("own-code", "XXX-XXX-XXX-XXX")),
  h("p", {class: "muted small"}, "Your lecturer gave it to you for the whole course. Keep it to yourself.")];

// A lab with a roster asks for her own code, and any other for her name.
async function fitToLab(part, code) {
  if (code.replace(/[^a-z\d]/gi, "").length !== CODE_LENGTH) return;
  const lab = await post("/join", {code}).catch(() => null);
  if (!lab || !part.isConnected || code !== byId("code").value || lab.roster === Boolean(byId("own-code"))) return;
  const focused = part.contains(document.activeElement);
  fill(part, lab.roster ? ownCodeField() : nameField());
  if (focused) part.querySelector("input").focus();
}

// The ticket is kept until a reply comes, so that she can try again if one is lost.
async function signIn(code, who) {
  const ticket = recall("ticket") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep("ticket", ticket);
  const {token, lab, name} = await post("/join", {code, ...who, ticket});
  remember("student", {token, lab, title: lab, name});
  keep("ticket", null);
  return token;
}

const wayBack = ({lab, title, name}) => h("p", {class: "notice info"}, "This device is in ",
  h("a", {href: `/lab?${new URLSearchParams({lab})}`}, title), " as ", h("bdi", {}, name), ".");

export function joinForm(note, onJoined) {
  const said = h("div", {id: "said", role: "alert"}, note && h("p", {class: "notice info"}, note));
  const who = h("div", {class: "stack"}, nameField());
  const linked = new URLSearchParams(location.search).get("code");
  const join = async (event) => {
    event.preventDefault();
    byId("join").disabled = true;
    try {
      onJoined(await signIn(byId("code").value, byId("name") ? {name: byId("name").value} : {own_code: byId("own-code").value}));
    } catch (trouble) {
      fill(said, troubleView(trouble));
      byId("join").disabled = false;
      (trouble.code === "not-found" && byId("name") ? byId("code") : who.querySelector("input")).focus();
      if (trouble.code === "invalid") fitToLab(who, byId("code").value);
    }
  };
  if (linked) fitToLab(who, linked);
  return h("form", {class: "card stack join", onsubmit: join},
    h("div", {}, h("p", {class: "eyebrow"}, "Be the learner"), h("h1", {}, "Join your lab")),
    h("label", {class: "field"}, "The code on the projector",
      codeInput("code", "XXX-XXX-XXX", {value: linked, oninput: ({target}) => fitToLab(who, target.value)})),
    who,
    said,
    h("button", {id: "join", class: "primary"}, "Join"),
    signIns("student").map(wayBack));
}
