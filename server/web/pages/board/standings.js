// The ranking.
import {badge, h, table} from "../shared/dom.js";
import {column, nothingYet, numberText, scoreText} from "./format.js";

const hasResult = (row) => row.rank !== null && row.finished > 0;

export const rankCell = (row) => h("td", {class: "rank"}, hasResult(row)
  ? h("span", {class: row.rank <= 3 && `medal place-${row.rank}`}, row.rank) : h("span", {class: "muted"}, row.rank ?? "–"));

export const teamCell = (row, view) => h("th", {scope: "row", class: "team"}, h("div", {},
  h("bdi", {}, row.team), row.team === view.own && badge("info", "you"), row.rank === null && badge("plain", "unranked"),
  row.learner && h("span", {class: "learner muted", dir: "auto", title: row.learner}, row.learner)));

function moveMark(places) {
  return places !== 0 && h("span", {class: ["move", places > 0 ? "good" : "bad"], role: "img",
    "aria-label": `${places > 0 ? "up" : "down"} ${Math.abs(places)}`}, `${places > 0 ? "▲" : "▼"}${Math.abs(places)}`);
}

function standingsRow(row, view, tasks, top) {
  return h("tr", {class: row.team === view.own && "own"},
    rankCell(row), teamCell(row, view), h("td", {class: "moved"}, moveMark(view.moves.get(row.team) ?? 0)),
    h("td", {class: "meter detail"}, h("div", {}, h("span", {style: {width: `${100 * row.score / top}%`}}))),
    h("td", {class: "number score"}, scoreText(row.score)),
    h("td", {class: "number tasks"}, row.pending > 0 && badge("warn", `+${row.pending}?`), ` ${row.finished}`, h("span", {class: "muted"}, `/${tasks}`)),
    h("td", {class: "number detail muted"}, numberText(view.byCost ? row.cost : row.membership)));
}

export function drawStandings({contest, standings}, rows, view) {
  if (!rows.length) return nothingYet(standings.teams.length ? "No team has such a name." : "No team has been entered yet.");
  const tasks = standings.cells.reduce((sum, cell) => sum + cell.tasks, 0);
  const top = Math.max(100, ...standings.teams.map(({score}) => score));
  const byCost = contest.tie_breaks.includes("cost");
  const unlabelled = (text, classes) => column(h("span", {class: "unseen"}, text), classes);
  return table("Standings",
    [column("#", "rank"), column("Team", "team"), unlabelled("Latest move", "moved"), unlabelled("Score as a bar", "meter detail"),
      column("Score"), column("Tasks"), column(byCost ? "Cost" : "Queries", "number detail")],
    rows.map((row) => standingsRow(row, {...view, byCost}, tasks, top)));
}

// The places that each team gained, or null if nobody moved.
export function movesBetween(before, after) {
  const places = new Map(before.teams.filter(hasResult).map((row) => [row.team, row.rank]));
  const moves = after.teams.filter((row) => hasResult(row) && places.has(row.team)).map((row) => [row.team, places.get(row.team) - row.rank]);
  return moves.some(([, gain]) => gain) ? new Map(moves) : null;
}
