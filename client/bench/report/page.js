// Draws the report from the summary that the page carries. Every statistic comes ready-made.
/* global Chart */

const summary = JSON.parse(document.getElementById("summary").textContent);

const COLOURS = ["#3b47b5", "#d9730d", "#0b8a6a", "#c2317a", "#1b9ad1", "#8a6d1d", "#7d4fc9", "#5b6576"];
const POINTS = ["circle", "rect", "triangle", "rectRot"];
const MOST_PLOTS = 24;
const SIGNIFICANCE = 0.05;

const digits = (value, count) => value.toLocaleString("en", {maximumSignificantDigits: count});
const fixed = (value, count) =>
  value.toLocaleString("en", {minimumFractionDigits: count, maximumFractionDigits: count});
const count = value => fixed(value, value < 100 && !Number.isInteger(value) ? 1 : 0);
// Nothing is rounded up to 100%.
const percent = value => `${fixed(value < 1 ? Math.min(100 * value, 99.9) : 100 * value, 1)}%`;
const time = value => value < 1 ? `${digits(1000 * value, 3)} ms` : `${digits(value, 3)} s`;
const compact = value => value.toLocaleString("en", {notation: "compact", maximumSignificantDigits: 3});
const probability = value => value === null ? "–" : value < 0.001 ? "< 0.001" : fixed(value, 3);
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

// `better` is the sign of an improvement.
const METRICS = {
  score: {name: "Score", format: percent, tick: value => `${digits(100 * value, 3)}%`, better: 1},
  membership: {name: "Membership queries", format: count, tick: compact, better: -1},
  cost: {name: "Cost", format: count, tick: compact, better: -1},
  learning_cost: {name: "Learning cost", format: count, tick: compact, better: -1},
  testing_cost: {name: "Testing cost", format: count, tick: compact, better: -1},
  learning: {name: "Learning queries", format: count, tick: compact, better: -1},
  testing: {name: "Testing queries", format: count, tick: compact, better: -1},
  equivalence: {name: "Equivalence queries", format: count, tick: compact, better: -1},
  symbols: {name: "Symbols", format: count, tick: compact, better: -1},
  round_trips: {name: "Round trips", format: count, tick: compact, better: -1},
  learner_seconds: {name: "Learner time", format: time, tick: time, better: -1},
  size: {name: "Size learned", format: count, tick: compact, better: 0},
  budget: {name: "Budget", format: count, tick: compact, better: 0},
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(child => child));
  return made;
}

const cellsOf = section => section.targets.flatMap(target => target.cells);
const learnersOf = section => section.targets[0].cells.map(cell => cell.learner);
const titleOf = section => [section.title, section.rules_label].filter(part => part).join(" · ");

const byMedian = section => section.average === "median";

// A learner keeps its colour and its shape throughout the report.
const allLearners = [...new Set(summary.sections.flatMap(learnersOf))];
const colourOf = learner => COLOURS[allLearners.indexOf(learner) % COLOURS.length];
const shapeOf = learner => POINTS[allLearners.indexOf(learner) % POINTS.length];

function labelled(learner) {
  const swatch = element("span", {className: `swatch ${shapeOf(learner)}`, style: `background: ${colourOf(learner)}`});
  return element("span", {}, swatch, learner);
}

const isRight = cell => cell.right === cell.runs;

function rightness(cells) {
  const sum = name => cells.reduce((total, cell) => total + (cell[name] ?? 0), 0);
  return `${count(sum("right"))} of ${count(sum("runs"))} right${sum("unknown") ? `, ${count(sum("unknown"))} unknown` : ""}`;
}

const rightnessNote = cells => element("small", {className: cells.every(isRight) ? "right" : "right bad"}, rightness(cells));

const legend = targets => element("div", {className: "legend"}, ...targets[0].cells.map(({learner}, index) =>
  element("span", {}, labelled(learner), " ", rightnessNote(targets.map(({cells}) => cells[index])))));

// The mean with its interval, or the median with its quartiles. What falls among the wrong runs is infinite.
function spreadOf(section, cell, metric) {
  const {mean = Infinity, margin, median, lower_quartile, upper_quartile} = cell[metric] ?? {};
  const [y, low, high] = byMedian(section) ? [median, lower_quartile, upper_quartile].map(value => value ?? Infinity)
    : [mean, mean - margin, mean + margin];
  // A model that nobody judged may be wrong, and so does not read 100% either.
  return {y: metric === "score" && cell.score && !isRight(cell) ? Math.min(y, 0.9999) : y, low, high};
}

function rangeText(section, {y, low, high}, format) {
  if (!(high > low)) return "";
  if (byMedian(section)) return `${format(low)} to ${high < Infinity ? format(high) : "∞"}`;
  return `± ${format(y >= 100 ? Math.round((high - low) / 2) : (high - low) / 2)}`;
}

function card(title, note, control, ...content) {
  return element("div", {className: "card"},
    element("div", {className: "bar"}, element("h3", {}, title), control),
    note && element("p", {className: "note"}, note), ...content);
}

// ---- Tables ----

// What has no value goes last, whichever the direction.
function inOrder(a, b, direction) {
  const missing = value => value === null || value === undefined;
  if (missing(a) || missing(b)) return missing(a) - missing(b);
  return direction * (typeof a === "string" ? a.localeCompare(b, "en", {numeric: true}) : a - b);
}

// A column has a `head`, a `key` to sort a row by, and optionally `show` and a class, `kind`.
function table(columns, rows) {
  const made = document.getElementById("table").content.firstElementChild.cloneNode(true);
  const fill = sorted => made.querySelector("tbody").replaceChildren(...sorted.map(row =>
    element("tr", {}, ...columns.map(({kind = "", key, show = key}) =>
      element("td", {className: kind}, show(row))))));
  const heads = columns.map(({head, kind = "", key}, index) => {
    const onclick = () => {
      const direction = heads[index].ariaSort === "ascending" ? -1 : 1;
      heads.forEach(other => other.removeAttribute("aria-sort"));
      heads[index].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      fill([...rows].sort((a, b) => inOrder(key(a), key(b), direction)));
    };
    return element("th", {className: kind, scope: "col"}, element("button", {onclick}, head));
  });
  made.querySelector("thead tr").append(...heads);
  fill(rows);
  return made;
}

const numberColumn = (head, name, format) =>
  ({head, key: row => row[name], show: row => row[name] === null ? "–" : format(row[name])});

function measurement(section, cell, metric) {
  const {format} = METRICS[metric];
  const {median, best} = cell[metric] ?? {}, spent = cell.spent?.[metric], spread = spreadOf(section, cell, metric);
  const {verdict, p_holm} = metric === section.headline && cell.test || {};
  return element("span", median && metric !== "score" && {title: `median ${format(median)}`},
    spread.y < Infinity ? element("span", {className: best ? "best" : ""}, format(spread.y))
      : element("span", {className: "spent"}, spent ? `(${format(spent.mean)})` : "–"),
    verdict && element("sup", {title: `${verdict}, p ${probability(p_holm)}`}, verdict === "ahead" ? "∗" : "†"),
    element("small", {className: byMedian(section) ? "right" : "margin"}, rangeText(section, spread, format)),
    rightnessNote([cell]),
    cell.ok < cell.runs && element("small", {className: "right bad"}, `${cell.ok} of ${cell.runs} finished`));
}

function resultsTable(section, metric) {
  return table([
    {head: "Target", kind: "text", key: target => target.label},
    numberColumn("Size", "size", count),
    ...learnersOf(section).map((learner, index) => ({
      head: labelled(learner),
      kind: byMedian(section) ? "" : "measured",
      key: target => target.cells[index][metric]?.[section.average],
      show: target => measurement(section, target.cells[index], metric),
    })),
  ], section.targets);
}

// ---- Plots ----

Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: "#5b6576", borderColor: "#eceff4"});
Chart.defaults.font.family = "system-ui, sans-serif";
Chart.defaults.plugins.legend.display = false;

const whiskers = {
  id: "whiskers",
  afterDatasetDraw({ctx, scales, chartArea, data}, {index, meta}) {
    const dataset = data.datasets[index];
    const height = value =>
      value > scales.y.min ? Math.max(scales.y.getPixelForValue(value), chartArea.top) : chartArea.bottom;
    ctx.save();
    Object.assign(ctx, {fillStyle: dataset.type === "bar" ? "#1c2330" : dataset.borderColor, globalAlpha: 0.6});
    dataset.data.forEach(({low, high}, point) => {
      if (!(high > low)) return;
      const {x} = meta.data[point], top = high < Infinity ? height(high) : chartArea.top, bottom = height(low);
      ctx.fillRect(x - 0.6, top, 1.2, bottom - top);
      for (const end of [top, bottom]) ctx.fillRect(x - 3.5, end - 0.6, 7, 1.2);
    });
    ctx.restore();
  },
};

function series(learner, data, options) {
  const colour = colourOf(learner), pointStyle = shapeOf(learner);
  return {label: learner, data, borderColor: colour, backgroundColor: colour, borderWidth: 2, pointStyle, ...options};
}

function axis(text, logarithmic, tick, options) {
  const round = value => /^[125]e/.test(Number(value.toPrecision(3)).toExponential());
  return {
    type: logarithmic ? "logarithmic" : "linear",
    title: {display: true, text},
    ticks: {callback: value => !logarithmic || round(value) ? tick(value) : undefined, maxRotation: 0},
    ...options,
  };
}

function plot(caption, targets, datasets, scales, format) {
  const canvas = element("canvas", {role: "img", ariaLabel: `${scales.y.title.text}: ${caption}`});
  const label = ({dataset, raw}) =>
    `${dataset.label}: ${format(raw.y)}${raw.range ? `, ${raw.range}` : ""} (${rightness(raw.cells)})`;
  const title = ([{raw}]) => raw.name ?? `${count(raw.x)} queries`;
  const options = {scales, interaction: {mode: "nearest", intersect: false}, plugins: {tooltip: {callbacks: {label, title}}}};
  // A chart measures its canvas, which is in the page only once this has returned.
  queueMicrotask(() => new Chart(canvas, {type: "line", data: {datasets}, options, plugins: [whiskers]}));
  return element("figure", {}, element("figcaption", {}, caption), legend(targets),
    element("div", {className: "canvas"}, canvas));
}

function replacePlots(parent, ...children) {
  parent.querySelectorAll("canvas").forEach(canvas => Chart.getChart(canvas)?.destroy());
  parent.replaceChildren(...children.filter(child => child));
}

// Targets that are alone in their families share one plot, by size.
function families(section) {
  const grouped = new Map(section.targets.map(({family}) => [family, []]));
  for (const target of section.targets) grouped.get(target.family).push(target);
  const isLine = family => family && grouped.get(family).length > 1;
  const lines = [...grouped].filter(([family]) => isLine(family));
  const loose = section.targets.filter(target => !isLine(target.family));
  return loose.length ? [...lines, ["", loose.map(target => ({...target, x: target.size}))]] : lines;
}

function widelySpaced(values) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  return sorted.length > 2 && sorted[0] > 0 && sorted.at(-1) - sorted.at(-2) > 3 * (sorted[1] - sorted[0]);
}

// Sizes that are unknown, or too few to show a trend, are drawn as bars.
const suitsBars = (family, targets) =>
  !family && (targets.some(({x}) => x === null) || new Set(targets.map(({x}) => x)).size < 3);

function horizontalAxis(section, family, targets) {
  const places = targets.map(({x}) => x);
  if (suitsBars(family, targets))
    return {type: "category", labels: targets.map(({label}) => label), offset: true, grid: {display: false}};
  if (!family) return axis("size of the target", Math.max(...places) > 20 * Math.min(...places), compact, {grace: "5%"});
  const afterBuildTicks = scale => scale.ticks = places.map(value => ({value}));
  const ticks = {callback: count, maxRotation: 0};
  return axis(section.x, widelySpaced(places), count, {afterBuildTicks, ticks, bounds: "data", offset: true});
}

function sizePlot(section, metric, logarithmic, [family, targets]) {
  const {name, format, tick} = METRICS[metric];
  const sorted = [...targets].sort((a, b) => a.x - b.x);
  const bars = suitsBars(family, targets);
  const style = bars ? {type: "bar", borderRadius: 3, categoryPercentage: Math.min(0.7, 0.12 * sorted.length * sorted[0].cells.length)}
    : {showLine: Boolean(family), pointRadius: 5};
  const point = ({label, x}, cell) => {
    const spread = spreadOf(section, cell, metric);
    return spread.y < Infinity ? {x: bars ? label : x, name: label, ...spread, range: rangeText(section, spread, format), cells: [cell]} : [];
  };
  const fill = learner => ({raw}) => !raw || isRight(raw.cells[0]) ? colourOf(learner) : "#fff";
  const datasets = learnersOf(section).map((learner, index) => series(learner,
    sorted.flatMap(target => point(target, target.cells[index])),
    {...style, backgroundColor: fill(learner)}));
  const highest = Math.max(...datasets.map(({data}) => Math.max(...data.map(({y, high}) => high < Infinity ? high : y))));
  const range = metric === "score" ? {suggestedMin: 0.5, max: 1} : {beginAtZero: !logarithmic, suggestedMax: highest};
  const scales = {x: horizontalAxis(section, family, sorted), y: axis(name, logarithmic, tick, range)};
  return plot(family, targets, datasets, scales, format);
}

function resultsCard(section, metric) {
  const plots = element("div", {className: "plots"});
  const all = families(section).filter(([, targets]) => cellsOf({targets}).some(cell => cell[metric]));
  const groups = all.slice(0, MOST_PLOTS);
  const cut = all.length > MOST_PLOTS ? ` These are the first ${MOST_PLOTS} plots of ${all.length}.` : "";
  plots.classList.toggle("even", groups.length === 4);
  const draw = logarithmic => replacePlots(plots, ...groups.map(group => sizePlot(section, metric, logarithmic, group)));
  const means = cellsOf(section).map(cell => cell[metric]?.mean).filter(mean => mean > 0).sort((a, b) => a - b);
  const checked = metric !== "score" && groups.some(([family]) => !family) && means.at(-1) > 50 * means[0];
  const toggle = element("input", {type: "checkbox", checked, onchange: () => draw(toggle.checked)});
  draw(checked);
  const tested = metric === section.headline && learnersOf(section).length > 1
    ? ` † is significantly worse than ${learnersOf(section)[0]}, and ∗ better, by ${section.tests} with Holm's correction.` : "";
  const basis = byMedian(section) ? "Medians and quartiles, with wrong runs ranked last."
    : metric === "score" ? "Means over all runs, with 95% confidence intervals. A run that failed scores 0."
    : !METRICS[metric].better ? "Means over the runs that finished, with 95% confidence intervals."
      : "Means over the right runs, with 95% confidence intervals.";
  const brackets = cellsOf(section).some(cell => cell.spent?.[metric] && !(spreadOf(section, cell, metric).y < Infinity))
    ? ` If ${byMedian(section) ? "there is no median" : "no run was right"}, the mean spent is in brackets.` : "";
  const marks = "A mark is hollow unless every run was right, and only a learner that was always right can be best.";
  return card(METRICS[metric].name, `${metric === "cost" ? "Resets plus input symbols. " : ""}${basis}${brackets} ${marks}${tested}${cut} Click a heading to sort.`,
    metric !== "score" && element("label", {}, toggle, " Logarithmic scale"),
    plots, resultsTable(section, metric));
}

function curvesCard(section) {
  const followed = section.targets.filter(target => target.curves);
  const plots = followed.slice(0, MOST_PLOTS).map(({label, curves, cells}) => plot(label, [{cells}],
    learnersOf(section).map((learner, index) =>
      series(learner, curves[index].map(([x, y]) => ({x, y, cells: [cells[index]]})), {pointRadius: 0})),
    {x: axis("membership queries", false, compact, {min: 0}),
     y: axis("Accuracy", false, METRICS.score.tick, {suggestedMin: 0.5, max: 1})}, percent));
  const cut = followed.length > MOST_PLOTS ? ` These are the first ${MOST_PLOTS} targets of ${followed.length}.` : "";
  return plots.length && card("Accuracy against queries",
    `Mean accuracy of the latest hypothesis on 1,800 test words. A run that has ended keeps its last value, and one that failed counts as 0.${cut}`,
    null, element("div", {className: plots.length > 3 ? "plots small" : "plots"}, ...plots));
}

function solvedCard(section) {
  const {targets, solved} = section, runs = targets.length * targets[0].cells[0].runs;
  const most = Math.max(...solved.map(steps => steps.at(-1)?.[0] ?? 0));
  const datasets = learnersOf(section).map((learner, index) => {
    const cells = targets.map(target => target.cells[index]), last = solved[index].at(-1);
    const steps = last ? [...solved[index], [most, last[1]]] : [];
    return series(learner, steps.map(([x, y]) => ({x, y, name: `cost ${count(x)}`, cells})), {pointRadius: 0, stepped: true});
  });
  const scales = {x: axis("cost", true, compact), y: axis("Runs solved", false, count, {min: 0, max: runs})};
  return card("Runs solved against cost", "How many runs were right at a given cost or less. The folder plots has this and others as SVG files.",
    null, element("div", {className: "plots"}, plot("", targets, datasets, scales, count)));
}

// ---- Comparisons ----

// On the scale where no effect is 0.
const effect = (row, value) => row.by === "ratio" ? Math.log(value) : value;
// Equal differences have no t-test, and so leave it to Wilcoxon's.
const isClear = row => row.same_direction && Math.max(row.t_p_holm ?? 0, row.signed_rank_p_holm ?? 1) < SIGNIFICANCE;

function reversed(row) {
  const flip = value => value === null ? null : row.by === "ratio" ? 1 / value : -value;
  return {...row, first: row.second, second: row.first, more: row.less, less: row.more,
    first_right: row.second_right, second_right: row.first_right,
    value: flip(row.value), low: flip(row.high), high: flip(row.low)};
}

function intervalBar(row, widest) {
  if (row.value === null) return "";
  const at = value => 50 + 46 * effect(row, value ?? row.value) / (widest || 1);
  return element("div", {className: isClear(row) ? "interval clear" : "interval"},
    element("i", {style: `left: ${at(row.low)}%; width: ${at(row.high) - at(row.low)}%`}),
    element("i", {style: `left: ${at(row.value)}%`}));
}

// No learner is ahead of one that was right more often.
function verdict(row) {
  const lead = row.value === null ? 0 : effect(row, row.value) * METRICS[row.metric].better;
  const surplus = row.first_right - row.second_right;
  if (isClear(row) && lead * surplus >= 0)
    return element("span", {className: lead > 0 ? "good" : "bad"}, lead > 0 ? "ahead" : "behind");
  if (surplus) return surplus > 0 ? "right more often" : "right less often";
  return row.pairs < 2 ? "one pair" : "unclear";
}

function comparisonTable(rows) {
  const ratio = rows[0].by === "ratio";
  const format = value => ratio ? `${digits(value, 3)}×` : `${value < 0 ? "−" : "+"}${fixed(100 * Math.abs(value), 1)}`;
  const widest = Math.max(...rows.filter(row => row.value !== null)
    .flatMap(row => [row.low, row.high].map(end => Math.abs(effect(row, end ?? row.value)))));
  const entrant = (head, side) => ({head, kind: "text", key: row => row[side],
    show: row => element("span", {}, labelled(row[side]), rightnessNote([{right: row[`${side}_right`], runs: row.runs}]))});
  return table([
    entrant("Learner", "first"),
    entrant("Against", "second"),
    numberColumn(ratio ? "Ratio" : "Points", "value", format),
    {head: "95% interval", key: row => row.low, show: row => row.low === null ? "–" : `${format(row.low)} to ${format(row.high)}`},
    {head: "Effect", kind: "centred", key: row => row.value, show: row => intervalBar(row, widest)},
    {head: "More / same / less", key: row => row.more, show: row => `${row.more} / ${row.pairs - row.more - row.less} / ${row.less}`},
    numberColumn("p, t-test", "t_p_holm", probability),
    numberColumn("p, Wilcoxon", "signed_rank_p_holm", probability),
    {head: "Verdict of both tests", kind: "text", key: row => row.value, show: verdict},
  ], rows);
}

function comparisonCard(section, metric) {
  const pairs = section.comparisons.filter(row => row.metric === metric);
  if (!pairs.length) return null;
  const learners = learnersOf(section).filter(name => pairs.some(row => [row.first, row.second].includes(name)));
  const holder = element("div");
  const onchange = () => {
    const chosen = learners[choice.selectedIndex - 1];
    holder.replaceChildren(comparisonTable(chosen === undefined ? pairs
      : pairs.flatMap(row => row.first === chosen ? row : row.second === chosen ? reversed(row) : [])));
  };
  const choice = element("select", {onchange}, ...["every pair", ...learners].map(name => element("option", {}, name)));
  choice.selectedIndex = learners.length > 4 ? learners.length : 0;
  onchange();
  const method = pairs[0].by === "difference" ? "The mean difference, in percentage points, on the same targets."
    : "The geometric mean of the ratios, on the targets where both were right. A learner that was wrong where the other " +
      "was right gets no ratio in its favour, and Wilcoxon's test takes those targets as its greatest losses.";
  return card("Paired comparisons", `${method} The p-values are corrected for the number of pairs of learners, by Holm's method. ` +
    `A learner is ahead or behind only if each test that has a p-value finds so, with p < ${SIGNIFICANCE}.`,
    learners.length > 2 && element("label", {}, "Show", choice), holder);
}

// ---- The rest of a section ----

function growthCard(section) {
  const {x} = section, fit = value => fixed(value, 3);
  return section.growth.length && card(`Growth in ${x}`,
    `Least-squares fits of membership queries: as a power of ${x}, as a line in ${x}, and as a line in log ${x}. ` +
    "Only the sizes at which a learner was always right are fitted.", null,
    table([
      {head: "Targets", kind: "text", key: row => row.family},
      {head: "Learner", kind: "text", key: row => row.learner, show: row => labelled(row.learner)},
      {head: "Runs", key: row => row.right / row.runs, show: row => rightnessNote([row])},
      numberColumn("Sizes fitted", "targets", count),
      {head: "Exponent", key: row => row.exponent,
       show: row => row.margin === null ? "–" : `${fit(row.exponent)} ± ${fit(row.margin)}`},
      numberColumn(`Queries a unit of ${x}`, "per_unit", value => digits(value, 3)),
      numberColumn("R², linear", "linear_r2", fit),
      numberColumn(`Queries a doubling of ${x}`, "per_doubling", value => digits(value, 3)),
      numberColumn("R², logarithmic", "logarithmic_r2", fit),
    ], section.growth));
}

function failuresCard(section) {
  const text = (head, name, kind = "text") => ({head, kind, key: row => row[name]});
  return section.failures.length && card("Runs that failed",
    "results.csv has every one. A program's standard error is in programs.log, and its queries are in logs/ID.jsonl.", null,
    table([text("Target", "target"), text("Seed", "seed", ""), text("Learner", "learner"), text("Status", "status"),
      text("Cause", "error", "prose"), text("ID", "id")], section.failures));
}

// A measure that is 0 throughout says nothing, and with no testing, learning queries are all queries.
function metricsOf(section) {
  const used = metric => cellsOf(section).some(cell => (cell.spent?.[metric] ?? cell[metric])?.mean > 0);
  return Object.keys(METRICS).filter(metric => used(metric.replace("learning", "testing")));
}

function sectionView(section, index) {
  const body = element("div"), metrics = metricsOf(section);
  const show = chosen => {
    tabs.forEach((tab, place) => tab.setAttribute("aria-pressed", metrics[place] === chosen));
    replacePlots(body, resultsCard(section, chosen), comparisonCard(section, chosen),
      chosen === "cost" && solvedCard(section), chosen === "membership" && growthCard(section));
  };
  const tabs = metrics.map(metric => element("button", {onclick: () => show(metric)}, METRICS[metric].name));
  if (metrics.length) show(metrics.includes(section.headline) ? section.headline : metrics.find(name => name !== "score") ?? "score");
  const facts = [plural(section.targets.length, "target"), plural(section.seeds, "seed"),
    section.repeats > 1 && plural(section.repeats, "repeat"), plural(learnersOf(section).length, "learner")];
  return element("section", {id: `section-${index}`},
    element("h2", {}, titleOf(section) || "Results"),
    element("p", {className: "lead"}, section.description),
    element("p", {className: "facts"}, facts.filter(fact => fact).join(" × ")),
    element("div", {className: "tabs", role: "group", ariaLabel: "Measure"}, ...tabs),
    body, curvesCard(section), failuresCard(section));
}

function total(name, value, bad) {
  return element("div", {}, element("dt", {}, name), element("dd", {className: bad ? "bad" : ""}, value));
}

document.title = `${summary.title} · Sibyl benchmark`;
document.querySelector("h1").textContent = summary.title;
document.querySelector("header .lead").textContent = summary.description;
document.querySelector(".totals").append(
  total("Runs", count(summary.runs)), total("Finished", count(summary.ok)),
  total("Right", count(summary.right)),
  total("Failed", count(summary.failed), summary.failed),
  summary.missing ? total("Not yet run", count(summary.missing), true) : "",
  total("Sibyl", summary.run_by.join(", ")));
if (summary.sections.length > 1)
  document.querySelector("nav").append(...summary.sections.map((section, index) =>
    element("a", {href: `#section-${index}`}, titleOf(section) || "Default rules")));
document.querySelector("main").append(...summary.sections.map(sectionView));
document.querySelector("footer pre").textContent = JSON.stringify(summary.suite, null, 2);
