// A click is lost if its button is redrawn between the press and the release, so updates wait.

const CLICK_MS = 100; // on a touch screen, the click follows the release
const LONGEST_MS = 10000; // a release can go unseen, as under a context menu

let heldUntil = 0;

const hold = (milliseconds) => (heldUntil = performance.now() + milliseconds);
const pressesButton = ({key, target}) => key === " " && target.matches?.("button, summary");

// A menu's list swallows the release.
addEventListener("pointerdown", ({target}) => target.matches?.("select") || hold(LONGEST_MS), true);
addEventListener("keydown", (event) => pressesButton(event) && hold(LONGEST_MS), true);
addEventListener("keyup", (event) => pressesButton(event) && hold(CLICK_MS), true);
for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, () => hold(CLICK_MS), true);

// Resolves once nothing is being pressed.
export async function released() {
  while (performance.now() < heldUntil) await new Promise((wake) => setTimeout(wake, CLICK_MS / 4));
}
