// The form by which a student joins a lab.
import {keep, post, recall} from "../shared/api.js";
import {byId, fill, h, troubleView} from "../shared/dom.js";
import {remember, signIns} from "../shared/session.js";

// The ticket is kept until a reply comes, so that she can try again if one is lost.
async function signIn(code, name) {
  const ticket = recall("ticket") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep("ticket", ticket);
  const {token, lab} = await post("/join", {code, name, ticket});
  remember("student", {token, lab, title: lab, name});
  keep("ticket", null);
  return token;
}

const wayBack = ({lab, title, name}) => h("p", {class: "notice info"}, "This device is in ",
  h("a", {href: `/lab?${new URLSearchParams({lab})}`}, title), " as ", h("bdi", {}, name), ".");

export function joinForm(note, onJoined) {
  const said = h("div", {id: "said", role: "alert"}, note && h("p", {class: "notice info"}, note));
  const join = async (event) => {
    event.preventDefault();
    byId("join").disabled = true;
    try {
      onJoined(await signIn(byId("code").value, byId("name").value));
    } catch (trouble) {
      fill(said, troubleView(trouble));
      byId("join").disabled = false;
      byId(trouble.code === "not-found" ? "code" : "name").focus();
    }
  };
  return h("form", {class: "card stack join", onsubmit: join},
    h("div", {}, h("p", {class: "eyebrow"}, "Be the learner"), h("h1", {}, "Join your lab")),
    h("label", {class: "field"}, "The code on the projector",
      h("input", {
        id: "code", class: "mono", required: true, placeholder: "XXX-XXX-XXX", autocomplete: "off",
        autocapitalize: "characters", spellcheck: "false", value: new URLSearchParams(location.search).get("code"),
      })),
    h("label", {class: "field"}, "Your name", h("input", {id: "name", required: true, autocomplete: "name"})),
    h("p", {class: "muted small"}, "Your name is for your lecturer's marks. The projector shows a pseudonym."),
    said,
    h("button", {id: "join", class: "primary"}, "Join"),
    signIns("student").map(wayBack));
}
