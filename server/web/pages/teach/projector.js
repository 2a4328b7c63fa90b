// What the class sees on the wall: how to join, and progress under pseudonyms. Never a name.
import {figure, h, svg} from "../shared/dom.js";
import {present} from "./roster.js";

const MOST_TILES = 39; // eight rows of five, with one place to count the rest
const MOST_MARKS = 5; // exercises that a tile has room to show one by one

export function progressBar({students, exercises, running}, place) {
  const attempts = present(students).map((student) => student.attempts[place]);
  const solved = attempts.filter((attempt) => attempt?.state === "solved").length;
  const begun = attempts.filter(Boolean).length - solved;
  const piece = (name, number) => h("span", {class: name, style: {width: `${(100 * number) / Math.max(1, attempts.length)}%`}});
  return h("div", {class: "progress"},
    h("div", {class: "track", "aria-hidden": "true"}, piece("solved", solved), piece("begun", begun)),
    h("p", {class: "muted"}, h("b", {}, solved), " solved, ", h("b", {}, begun), running && !exercises[place].revealed ? " trying" : " tried"));
}

function tile({pseudonym, attempts}) {
  const mark = (attempt) => (attempt?.state === "solved" ? h("b", {}, "✓") : "·");
  const solved = attempts.filter((attempt) => attempt?.state === "solved").length;
  return h("li", {}, h("span", {}, pseudonym),
    h("span", {class: "mono marks"}, attempts.length <= MOST_MARKS ? attempts.map(mark) : solved > 0 && h("b", {}, `✓${solved}`)));
}

// Those who are furthest on, and among equals the latest to join, so that newcomers see themselves.
function wall(students) {
  const ranked = present(students).reverse().sort((a, b) => b.points - a.points);
  const more = ranked.length - MOST_TILES;
  return h("ul", {id: "wall", class: "wall"}, ranked.slice(0, MOST_TILES).map(tile), more > 0 && h("li", {class: "muted"}, `and ${more} more`));
}

export function qrCode({link, rows}) {
  const margin = 3;
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * margin;
  return svg("svg", {class: "qr", viewBox: `${-margin} ${-margin} ${side} ${side}`, role: "img", "aria-label": `QR code of ${link}`},
    svg("path", {d: squares.join("")}));
}

function invitation(site, code) {
  const address = site.replace(/^http:\/\//, "");
  return h("div", {class: "invitation", style: {"--letters": address.length}},
    h("p", {}, "Go to ", h("b", {}, address), " and enter"),
    h("p", {id: "code", class: "mono code"}, code));
}

// Back is left out of the order of tabbing, so that a presenter's stray keys cannot choose it.
export function projector({lab, title, site, code, students, exercises, running}, open, clock, qr) {
  return [
    h("div", {class: "row heading"}, h("h1", {}, title), h("span", {class: "badge plain mono"}, lab),
      h("a", {id: "back", class: "button quiet small", href: "#", tabindex: -1}, "Back (Esc)")),
    h("section", {class: "poster"},
      open ? invitation(site, code) : h("p", {class: "invitation"}, clock.left() > 0 ? "Joining is closed." : "The lab is over."),
      h("dl", {class: "figures"}, figure("Joined", present(students).length), figure("Time left", clock.face)),
      open && qr),
    h("div", {class: "columns exercises"}, exercises.map((exercise, i) =>
      h("section", {class: "card stack"}, h("h2", {}, `${i + 1}. ${exercise.title}`), progressBar({students, exercises, running}, i)))),
    wall(students),
  ];
}
