// "Watch a learner". The address holds the run and the step, so that it can be shared.
import {call} from "../shared/api.js";
import {byId, fill} from "../shared/dom.js";
import {frame, showTrouble} from "../shared/frame.js";
import {isObdd} from "../shared/model.js";
import {Chooser, LEARNERS} from "./chooser.js";
import {drawHypothesis, drawMachine} from "./hypothesis.js";
import {Player, isVerdict} from "./player.js";
import {drawCosts, drawQueries, drawWhy} from "./steps.js";
import {drawTable} from "./table.js";
import {drawTrees} from "./trees.js";

const LINK_DELAY_MS = 150; // browsers limit how often the address may change
const RETRY_MS = 2000;

const page = {choice: null, run: null, chooser: null, linker: null, player: new Player(showStep)};

function link({algorithm, source}, at) {
  const query = `?learner=${algorithm}&target=${encodeURIComponent(source).replace(/%(3A|2C|3D)/g, decodeURIComponent)}&step=${at + 1}`;
  clearTimeout(page.linker);
  page.linker = setTimeout(() => history.replaceState(null, "", query), LINK_DELAY_MS);
}

// Keeps each box's place from step to step, unless what is new would be out of sight.
function redraw(id, content) {
  const box = fill(byId(id), content).querySelector(".scroll");
  const fresh = box?.querySelector("tbody .fresh");
  if (!fresh) return;
  const offset = fresh.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (offset < fresh.offsetHeight || offset > box.clientHeight - fresh.offsetHeight) box.scrollBy(0, offset - box.clientHeight / 3);
}

function showStep(at) {
  const {steps, target} = page.run;
  const [step, before] = [steps[at], steps[at - 1]];
  fill(byId("why"), drawWhy(step, steps.slice(0, at + 1).filter(isVerdict).pop()));
  fill(byId("costs"), drawCosts(step, before, target));
  redraw("structure", step.rows ? drawTable(step, before) : drawTrees(step, isObdd(target)));
  redraw("hypothesis", drawHypothesis(step, step.rows && at < steps.findIndex(isVerdict) - 1));
  fill(byId("queries"), drawQueries(step, before));
  link(page.choice, at);
}

// Tries again while the server is down or busy, for as long as the result is `wanted`.
async function persist(attempt, wanted = () => true) {
  for (;;) {
    const outcome = await attempt().catch((trouble) => trouble);
    if (!wanted()) return null;
    showTrouble(outcome instanceof Error ? outcome : null);
    if (!(outcome instanceof Error)) return outcome;
    if (!["offline", "unavailable"].includes(outcome.code)) return null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function fetchRun(choice) {
  const run = await call("replay", choice);
  const rest = await Promise.all(Array.from({length: run.parts - 1}, (_, i) => call("replay", {...choice, part: i + 1})));
  return {target: run.target, steps: [run, ...rest].flatMap(({steps}) => steps)};
}

function showRun(run, at) {
  const {algorithm, source} = page.choice;
  const seed = source.match(/seed=(\d+)/)?.[1];
  page.run = run;
  byId("run").hidden = false;
  byId("run").classList.toggle("diagram", isObdd(run.target));
  fill(byId("revealed"), drawMachine(run.target));
  fill(byId("command"), `sibyl learn --local ${source} --algorithm ${algorithm}${seed ? ` --seed ${seed}` : ""} --explain`);
  page.player.load(run.steps, at);
}

async function watch(choice, at = 0) {
  page.choice = choice;
  page.chooser.show(choice);
  page.player.load([]);
  showTrouble(null);
  [byId("run").hidden, byId("waiting").hidden] = [true, false];
  const run = await persist(() => fetchRun(choice), () => choice === page.choice);
  if (choice !== page.choice) return;
  byId("waiting").hidden = true;
  if (run) showRun(run, at);
}

function start(catalogue) {
  const query = new URLSearchParams(location.search);
  const algorithm = query.get("learner") || "lstar";
  page.chooser = new Chooser(catalogue, watch);
  if (Object.hasOwn(LEARNERS, algorithm)) {
    watch({algorithm, source: query.get("target") ?? page.chooser.firstSourceFor(algorithm)}, (parseInt(query.get("step")) || 1) - 1);
  } else {
    page.chooser.showNone(query.get("target") ?? "");
    showTrouble(new Error(`There is no replay of “${algorithm}”. The learners are ${Object.keys(LEARNERS).join(", ")}.`));
  }
}

frame();
persist(() => call("replay.targets")).then((catalogue) => catalogue && start(catalogue));
