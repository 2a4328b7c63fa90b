// Scores over time. A few teams stand out, each named at the end of its line; the rest are faint.
/* global Chart */
import {byId, fill, h} from "../shared/dom.js";
import {nothingYet, scoreText, timeText} from "./format.js";

const [LEADERS, MOST_LINES] = [5, 80];
const [NAME_START, NAME_END] = [6, 7]; // the letters that fit beside a line
const DASHES = [[], [9, 3], [2, 3], [8, 3, 2, 3], [4, 4], [14, 2]];
const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];
const TICK_STEPS = [1e3, 5e3, 15e3, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 2 * DAY, 7 * DAY, 28 * DAY];

// A canvas knows nothing of the stylesheet, so its colours are read off an element.
function paint(token) {
  const probe = document.body.appendChild(h("span", {hidden: true, style: {color: `var(--${token})`}}));
  const {color} = getComputedStyle(probe);
  probe.remove();
  return color;
}

function timeAxis(times, room) {
  const [min, max] = [times[0], times[times.length - 1]];
  const step = TICK_STEPS.find((each) => (max - min) / each <= room) ?? max - min;
  const clock = {hour: "2-digit", minute: "2-digit"};
  const parts = step >= DAY ? {day: "numeric", month: "short"} : step < MINUTE ? {...clock, second: "2-digit"}
    : max - min > DAY ? {weekday: "short", ...clock} : clock;
  const zone = new Date(min).getTimezoneOffset() * MINUTE;
  const ticks = [];
  for (let value = Math.ceil((min - zone) / step) * step + zone; value <= max; value += step) ticks.push({value});
  return {type: "linear", min, max, afterBuildTicks: (axis) => (axis.ticks = ticks), grid: {display: false},
    ticks: {maxRotation: 0, callback: (value) => new Date(value).toLocaleString("en-GB", parts)}};
}

// A long name loses its middle. Where that leaves two alike, they are numbered from the top of the standings.
function shortNames(names) {
  const short = names.map((name) => [...name])
    .map((all) => (all.length > NAME_START + NAME_END + 1 ? [...all.slice(0, NAME_START), "…", ...all.slice(-NAME_END)] : all).join(""));
  return short.map((name, i) => (short.indexOf(name) === short.lastIndexOf(name) ? name : `${i + 1}. ${name}`));
}

// A stroke in the line's own pattern joins its end to its name.
function nameLine(ctx, line, left, from, to) {
  const size = Chart.defaults.font.size;
  Object.assign(ctx, {fillStyle: line.borderColor, strokeStyle: line.borderColor, lineWidth: 1.6});
  ctx.setLineDash(line.borderDash);
  ctx.stroke(new Path2D(`M${left} ${from}L${left + size} ${to}h${size}`));
  ctx.fillText(line.shortName, left + size * 2.3, to, size * 8);
}

// Top down, each name keeps clear of the one above.
function nameLines({ctx, chartArea, scales, data}) {
  const {size, family} = Chart.defaults.font;
  const named = data.datasets.filter(({order}) => !order)
    .map((line) => ({line, end: scales.y.getPixelForValue(line.data[line.data.length - 1].y)})).sort((a, b) => a.end - b.end);
  let y = -Infinity;
  ctx.save();
  Object.assign(ctx, {font: `600 ${size}px ${family}`, textBaseline: "middle"});
  named.forEach(({line, end}, i) => {
    y = Math.min(Math.max(end, y + size * 1.25), chartArea.bottom - (named.length - 1 - i) * size * 1.25);
    nameLine(ctx, line, chartArea.right, end, y);
  });
  ctx.restore();
}

function linesOf({standings, progress}, times, picked) {
  const scores = new Map(progress.teams.map(({team, scores: each}) => [team, [0, ...each]]));
  const others = standings.teams.map(({team}) => team).filter((team) => !picked.includes(team)).slice(0, MOST_LINES);
  const line = (label, look) => ({label, data: scores.get(label).map((y, i) => ({x: times[i], y})), stepped: true, pointRadius: 0, ...look});
  const [faint, names] = [paint("faint"), shortNames(picked)];
  return [
    ...picked.map((team, i) => line(team, {order: 0, shortName: names[i], borderColor: paint(`series-${i}`), borderDash: DASHES[i], borderWidth: 2.4})),
    ...others.map((team) => line(team, {order: 1, borderColor: faint, borderWidth: 1})),
  ];
}

function chartOptions(times, width) {
  const size = Chart.defaults.font.size;
  return {
    animation: false, parsing: false, maintainAspectRatio: false, layout: {padding: {right: size * 10.4}},
    interaction: {mode: "nearest", intersect: false},
    scales: {x: timeAxis(times, width / size / 9),
      y: {beginAtZero: true, grid: {color: paint("line"), drawBorder: false}, ticks: {maxTicksLimit: 6}}},
    plugins: {legend: {display: false}, tooltip: {displayColors: false,
      callbacks: {title: ([{raw}]) => timeText(raw.x), label: ({dataset, raw}) => `${dataset.label}: ${scoreText(raw.y)}`}}},
  };
}

// `rows` are the teams that the visitor's search leaves.
export function showProgress(board, rows, own) {
  const moments = board.progress.times.map(Date.parse);
  if (!moments.length) {
    Chart.getChart("lines")?.destroy();
    fill(byId("chart"), nothingYet("The lines start with the first score."));
    return;
  }
  const times = [moments[0] - Math.max(1000, (moments[moments.length - 1] - moments[0]) / 50), ...moments];
  const leaders = rows.slice(0, LEADERS).map(({team}) => team);
  const picked = [...new Set([...leaders, ...board.standings.teams.filter(({team}) => team === own).map(({team}) => team)])];
  Chart.defaults.color = paint("muted");
  Object.assign(Chart.defaults.font, {family: getComputedStyle(document.body).fontFamily, size: 0.78 * parseFloat(getComputedStyle(document.body).fontSize)});
  if (!byId("lines")) fill(byId("chart"), h("div", {class: "canvas"}, h("canvas", {id: "lines", role: "img"})));
  byId("lines").setAttribute("aria-label", `Scores over time. The lines of ${picked.join(", ")} stand out; the standings have their scores.`);
  const chart = Chart.getChart("lines") ?? new Chart("lines", {type: "line", plugins: [{id: "names", afterDraw: nameLines}]});
  chart.data.datasets = linesOf(board, times, picked);
  chart.options = chartOptions(times, byId("chart").clientWidth);
  chart.update();
}
