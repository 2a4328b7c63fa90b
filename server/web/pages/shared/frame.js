// What every page has: the bar at the top, the choice of light or dark, and a place for trouble.
import {keep, recall} from "./api.js";
import {byId, fill, h, svg, troubleView} from "./dom.js";

const PAGES = [["/lab", "Lab"], ["/watch", "Watch"], ["/board", "Scoreboard"]];
export const CONTEST_PAGES = [["/", "Contest"], ["/board", "Scoreboard"], ["/team", "Team"]];

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  keep("theme", root.dataset.theme);
}

// Call it once, on a page whose content is in <main id="main">.
export function frame(pages = PAGES) {
  if (recall("theme")) document.documentElement.dataset.theme = recall("theme");
  const link = ([href, name]) => h("a", {href, "aria-current": href === `/${location.pathname.split("/")[1]}` && "page"}, name);
  document.body.prepend(
    h("a", {class: "skip", href: "#main"}, "Skip to the content"),
    h("header", {class: "bar"},
      h("a", {class: "brand", href: "/"}, h("img", {src: "/shared/icon.svg", alt: ""}), "Sibyl"),
      h("nav", {"aria-label": "Pages"}, pages.map(link)),
      h("button", {id: "theme", class: "quiet icon", "aria-label": "Switch between light and dark", onclick: switchTheme},
        svg("svg", {viewBox: "0 0 20 20", "aria-hidden": "true"},
          svg("circle", {cx: 10, cy: 10, r: 7.5, fill: "none", stroke: "currentColor", "stroke-width": 1.6}),
          svg("path", {d: "M10 2.5a7.5 7.5 0 0 1 0 15z", fill: "currentColor"})))),
    h("div", {id: "trouble", role: "alert"}));
}

// Shows an error's message above the page until it is called with null.
export function showTrouble(trouble) {
  fill(byId("trouble"), trouble && troubleView(trouble));
}
