// The static export. server/web/snapshot.c joins this to the modules that it needs, so no two of
// them may declare the same name.
import {byId} from "../shared/dom.js";
import {timeText} from "./format.js";
import {View} from "./view.js";

const {now, first, boards} = JSON.parse(byId("boards").textContent);
const snapshot = new View((phase) => snapshot.show(boards.find(({standings}) => standings.phase === phase)), () => Date.parse(now));
snapshot.source = `As of ${timeText(now)}`;
snapshot.show(boards[first]);
