// Every team's score in every cell, under the cells' categories and settings.
import {h, scrollBox} from "../shared/dom.js";
import {column, nothingYet, scoreText} from "./format.js";
import {rankCell, teamCell} from "./standings.js";

const MOST_SQUARES = 6000;
const SHADES = 6;

// A cell's heading has up to three lines: its category, its settings but the last, and the last.
function headingLines({category, axes}) {
  const settings = Object.entries(axes ?? {}).map(([key, value]) => `${key}=${value}`);
  return [category, settings.slice(0, -1).join(" "), settings.slice(-1).join("")];
}

const startsGroup = (lines, i, depth) => !i || lines[i].slice(0, depth + 1).some((line, at) => line !== lines[i - 1][at]);

function headingRow(lines, depth) {
  const starts = [...lines.keys()].filter((i) => startsGroup(lines, i, depth));
  return starts.map((i, n) => h("th",
    {scope: "col", colspan: (starts[n + 1] ?? lines.length) - i, class: startsGroup(lines, i, 1) && "first"}, lines[i][depth]));
}

// The shades run from the lowest score on the board to 100, since accuracy starts near 50.
function square(mark, cell, floor) {
  const pending = mark.pending > 0 && h("span", {class: "pending"}, "?");
  const attributes = (...classes) => ({class: [cell.first && "first", ...classes],
    title: `${cell.name}: ${mark.score ?? "void"}, from ${mark.finished} of ${cell.tasks} tasks${pending ? `; ${mark.pending} pending` : ""}`});
  if (mark.score === null) return h("td", attributes("muted"), "×");
  if (!mark.finished) return h("td", attributes("muted"), pending || "·");
  const shade = Math.min(SHADES - 1, Math.floor(SHADES * (mark.score - floor) / (100.001 - floor)));
  return h("td", attributes(`shade-${shade}`, mark.score === cell.best && "best", mark.finished < cell.tasks && "partial"),
    scoreText(mark.score, 0), pending);
}

function gridKey(floor, cut) {
  const item = (sample, text) => h("li", {}, sample, text);
  return h("ul", {class: "key"},
    item(h("span", {class: "ramp"}, [...Array(SHADES).keys()].map((shade) => h("span", {class: `shade-${shade}`}))), `${scoreText(floor, 0)} to 100`),
    item(h("span", {class: "best"}, "97"), "best in its cell"), item(h("span", {class: "partial"}, "42"), "some tasks to go"),
    item(h("span", {}, "·"), "no result"), item(h("span", {class: "pending"}, "?"), "pending"), item(h("span", {}, "×"), "void"),
    cut && h("li", {}, `The first ${cut} teams are shown; find others by name.`));
}

export function drawGrid({contest, standings}, rows, view) {
  if (!rows.length) return nothingYet("There is no team to show.");
  const described = new Map(contest.cells.map((cell) => [cell.name, cell]));
  const lines = standings.cells.map(({name}) => headingLines(described.get(name)));
  const scoresIn = (i) => standings.teams.filter((row) => row.rank !== null && row.cells[i].finished).map((row) => row.cells[i].score);
  const cells = standings.cells.map((cell, i) => ({...cell, first: startsGroup(lines, i, 1), best: Math.max(...scoresIn(i))}));
  const floor = Math.min(50, ...standings.teams.map((row) => Math.min(...row.cells.filter((mark) => mark.finished).map((mark) => mark.score))));
  const depths = [0, 1, 2].filter((depth) => lines.some((each) => each[depth]));
  const corner = [column("#", "rank"), column("Team", "team"), column("Score")];
  corner.forEach((cell) => (cell.rowSpan = depths.length));
  const most = Math.ceil(MOST_SQUARES / cells.length);
  return [
    scrollBox("Scores by cell", h("table", {class: "grid"},
      h("thead", {}, depths.map((depth) => h("tr", {}, !depth && corner, headingRow(lines, depth)))),
      h("tbody", {}, rows.slice(0, most).map((row) => h("tr", {class: row.team === view.own && "own"},
        rankCell(row), teamCell(row, view), h("td", {class: "number score"}, scoreText(row.score)),
        row.cells.map((mark, i) => square(mark, cells[i], floor))))))),
    gridKey(floor, rows.length > most && most),
  ];
}
