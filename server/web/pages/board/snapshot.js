// The static export. server/web/snapshot.c joins this to the modules that it needs, so no two of
// them may declare the same name.
import {byId} from "../shared/dom.js";
import {timeText} from "./format.js";
import {phaseInLink, View} from "./view.js";

const {now, first, boards} = JSON.parse(byId("boards").textContent);
const hidden = boards.filter(({confidential}) => confidential).map(({standings}) => standings.phase);
const showLinked = () => snapshot.show({...boards.find(({standings}) => standings.phase === phaseInLink()) ?? boards[first], hidden});
const snapshot = new View(showLinked, () => Date.parse(now));
snapshot.source = `As of ${timeText(now)}`;
showLinked();
