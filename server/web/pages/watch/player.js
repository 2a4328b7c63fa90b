// Moving through the steps: buttons, slider, keys and play.
import {byId, fill, h, svg} from "../shared/dom.js";

const ICONS = {
  first: "M4 4h2.2v12H4zM16 4v12L7 10z",
  back: "M12 3.5 13.6 5.1 8.7 10l4.9 4.9-1.6 1.6L5.5 10z",
  play: "M6 3.5v13L17 10z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  next: "M8 3.5 6.4 5.1l4.9 4.9-4.9 4.9L8 16.5l6.5-6.5z",
  last: "M13.8 4H16v12h-2.2zM4 4v12l9-6z",
};
const PAUSE_MS = 900;
const MS_A_LETTER = 22; // so that there is time to read the sentence

const icon = (name) => svg("svg", {viewBox: "0 0 20 20", "aria-hidden": "true"}, svg("path", {d: ICONS[name], fill: "currentColor"}));
export const isVerdict = (step) => "counterexample" in step;

export class Player {
  constructor(onStep) {
    Object.assign(this, {onStep, steps: [], at: 0, timer: null});
    byId("position").addEventListener("input", ({target}) => this.jump(target.valueAsNumber - 1));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  load(steps, at) {
    this.steps = steps;
    byId("position").max = steps.length;
    fill(byId("marks"), steps.map((step, i) => isVerdict(step) && h("span", {style: {left: `${100 * i / (steps.length - 1)}%`}})));
    if (steps.length) this.jump(at);
    else this.stop();
  }

  // Those at an end stay focusable, so that the keyboard keeps its place.
  drawButtons() {
    const last = this.steps.length - 1;
    const button = (id, label, to) => h("button",
      {id, class: "icon", "aria-label": label, title: label, "aria-disabled": String(to === this.at), onclick: () => this.jump(to)}, icon(id));
    fill(byId("buttons"),
      button("first", "First step", 0),
      button("back", "Previous step", Math.max(0, this.at - 1)),
      h("button", {id: "play", class: "primary", onclick: () => this.toggle()}, icon(this.timer ? "pause" : "play"), this.timer ? "Pause" : "Play"),
      button("next", "Next step", Math.min(last, this.at + 1)),
      button("last", "Last step", last));
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  jump(to, playing = false) {
    this.stop();
    this.at = Math.max(0, Math.min(this.steps.length - 1, to));
    if (playing && this.at < this.steps.length - 1) {
      this.timer = setTimeout(() => this.jump(this.at + 1, true), PAUSE_MS + MS_A_LETTER * this.steps[this.at].why.length);
    }
    byId("position").value = this.at + 1;
    fill(byId("count"), "Step ", h("strong", {}, this.at + 1), ` of ${this.steps.length}`);
    this.drawButtons();
    this.onStep(this.at);
  }

  toggle() {
    if (this.timer) this.jump(this.at);
    else this.jump((this.at + 1) % this.steps.length, true);
  }

  seekVerdict(direction) {
    let to = this.at + direction;
    while (this.steps[to] && !isVerdict(this.steps[to])) to += direction;
    this.jump(to);
  }

  // Fields, and boxes that scroll, keep their own keys. A menu has ↑ and ↓, so it gives up ← and →.
  press(event) {
    const sideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
    const keepers = event.key === " " ? "form, button, summary, a" : sideways ? "form input, .scroll" : "form, .scroll";
    if (sideways && event.target.matches("select") && !event.altKey) event.preventDefault();
    if (!this.steps.length || event.altKey || event.ctrlKey || event.metaKey || event.target.closest(keepers)) return;
    const action = {
      ArrowLeft: () => this.jump(this.at - 1),
      ArrowRight: () => this.jump(this.at + 1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      n: () => this.seekVerdict(1),
      p: () => this.seekVerdict(-1),
      " ": () => this.toggle(),
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
