// What the organiser has said and ruled, and why the standings may not be the whole story.
import {h, scrollBox} from "../shared/dom.js";
import {nothingYet, timeText} from "./format.js";

const MOST_NEWS = 100;
const RULINGS = {
  load: "The contest was loaded", amend: "The rules were amended", pause: "Play was paused", resume: "Play resumed",
  freeze: "The standings were frozen", unfreeze: "The freeze was lifted", void: "Voided", reinstate: "Reinstated",
  grant: "An extra attempt", rank: "Ranked", unrank: "Unranked", close: "The contest closed",
  restore: "The server was restored from a backup, and whatever followed the backup was lost",
};

function rulingText({event, phase, task, team, reason}) {
  const about = [team, task, phase].filter(Boolean).join(", ");
  return `${RULINGS[event] ?? `Ruling (${event})`}${about && `: ${about}`}.${reason ? ` Reason: ${reason}` : ""}`;
}

export function drawNews({announcements, rulings}) {
  const news = [...rulings.map((ruling) => ({time: ruling.time, text: rulingText(ruling), ruled: true})), ...announcements]
    .sort((a, b) => a.time.localeCompare(b.time)).reverse().slice(0, MOST_NEWS);
  if (!news.length) return nothingYet("Nothing has been announced.");
  return scrollBox("Announcements and rulings",
    h("ol", {class: "news"}, news.map(({time, text, ruled}) => h("li", {class: ruled && "ruled"},
      h("time", {datetime: time}, timeText(time), ruled && " · ruling"), h("p", {dir: "auto"}, text)))));
}

const notice = (tone, title, text) => h("p", {class: ["notice", tone]}, h("strong", {}, title), " ", text);

export const pauseNotice = ({paused, closed}) => paused && !closed && notice("bad", "Paused.", "No queries are answered for now. Open attempts are kept.");

// `hidden` are the phases whose results a saved file holds and the public cannot see. `linked` is the phase that the link names.
export function drawNotices({contest, standings, hidden = []}, linked) {
  return [
    hidden.length > 0 && notice("bad", "Not for publication.", `This file holds frozen or withheld results of: ${hidden.join(", ")}.`),
    linked && linked !== standings.phase && notice("info", "The link names a phase that this contest does not have.", `This is “${standings.phase}”.`),
    pauseNotice(contest),
    standings.frozen && notice("warn", `Frozen since ${timeText(standings.frozen)}.`, "Later results are marked ? and do not count here until the freeze is lifted."),
    standings.withheld && notice("warn", "Scores are withheld.", "Results are marked ? until the scores are shown."),
  ];
}

export function drawProof({commitment, secret}) {
  return [
    h("p", {}, "Commitment to every target and rule: ", h("code", {}, commitment)),
    secret && h("p", {}, "The secret behind it: ", h("code", {}, secret)),
  ];
}
