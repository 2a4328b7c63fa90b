// Numbers and times, as the scoreboard writes them.
import {h, table} from "../shared/dom.js";

const DATES = new Intl.DateTimeFormat("en-GB",
  {day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short"});

export const timeText = (time) => DATES.format(new Date(time));
export const numberText = (number) => number.toLocaleString("en");

// Rounded down, so that only a perfect score reads 100.
export const scoreText = (score, digits = 2) => (Math.floor(score * 10 ** digits + 1e-6) / 10 ** digits).toFixed(digits);

export function spanText(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [[seconds / 86400, "d"], [seconds / 3600 % 24, "h"], [seconds / 60 % 60, "min"], [seconds % 60, "s"]];
  const first = Math.min(2, [...parts, [1]].findIndex(([amount]) => amount >= 1));
  return parts.slice(first, first + 2).map(([amount, unit]) => `${Math.floor(amount)} ${unit}`).join(" ");
}

export const column = (text, classes = "number") => h("th", {scope: "col", class: classes}, text);

// A table whose rows become blocks on a phone, where each cell has its column's heading.
export function foldingTable(label, headings, rows) {
  const names = headings.map((heading) => heading.textContent ?? heading);
  rows.forEach((row) => [...row.children].forEach((cell, i) => (cell.dataset.heading = names[i])));
  const box = table(label, headings, rows);
  box.classList.add("folding");
  return box;
}

export const nothingYet = (text) => h("p", {class: "empty"}, text);
export const noContest = () => h("p", {class: "empty"},
  "No contest is running here yet. It will appear once the organiser runs ", h("code", {}, "sibyl contest load"), ".");
