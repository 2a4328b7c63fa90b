// Building the page. Strings only ever become text nodes and attribute values, never markup.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (name === "style") Object.entries(value).forEach(([key, to]) => node.style.setProperty(key, to));
    else if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (value !== false && value !== null && value !== undefined) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// h("button", {class: ["small", chosen && "primary"], onclick: go}, "Ask"). Children may be nested
// arrays; false and null are left out. `style` is an object, as the content policy forbids strings.
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

// Replaces a node's children. If one of the old ones had the focus, the new one with its id gets
// it, and boxes that scroll keep their places and their focus.
export function fill(node, ...children) {
  const active = document.activeElement;
  const focused = node.contains(active) && active.id;
  const boxes = [...node.querySelectorAll(".scroll")].map((box) => ({left: box.scrollLeft, top: box.scrollTop, focused: box === active}));
  node.replaceChildren(...present(children));
  node.querySelectorAll(".scroll").forEach((box, i) => {
    if (boxes[i]?.left || boxes[i]?.top) box.scrollTo(boxes[i].left, boxes[i].top);
    if (boxes[i]?.focused) box.focus({preventScroll: true});
  });
  if (focused) byId(focused)?.focus({preventScroll: true});
  return node;
}

export const scrollBox = (label, ...content) => h("div", {class: "scroll", tabindex: 0, role: "region", "aria-label": label}, content);

// A table in a box that scrolls. A heading is a string or a <th>, and a row is a <tr>.
export function table(label, headings, rows) {
  const head = headings.map((each) => (each instanceof Node ? each : h("th", {scope: "col"}, each)));
  return scrollBox(label, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)));
}

// An entry of a <dl class="figures">.
export const figure = (label, ...value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

export const troubleView = ({message}) => h("p", {class: "notice bad"}, message);

// `tone` is "good", "bad", "warn" or "info"; the text must say as much as the colour does.
export const badge = (tone, ...text) => h("span", {class: ["badge", tone]}, text);

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

// "4:05" or "1:04:05".
export function duration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], {type}));
  h("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
