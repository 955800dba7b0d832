// Pages are described with h() and patched into place, so that focus and a half-made click
// survive an update. Text only ever becomes text nodes: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);

/** h("button.primary", {onclick}, "Play"). Children may be nested lists; false and null vanish. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, is = {}, ...rest } = props ?? {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) rest.class = classes.join(" ");
  const shown = children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.tag ? child : { tag: "#text", text: String(child) }));
  return { tag, key, props: rest, children: shown };
}

/** A dialog with a heading, and a button that closes it. It opens as it is rendered. */
export function dialog({ kind, heading, closeLabel, onclose }, ...children) {
  const close = h("button", { type: "button", onclick: (event) => event.target.closest("dialog").close() }, closeLabel);
  return h(`dialog.panel.${kind}`, { "aria-label": heading, onclose }, h("header", null, h("h2", null, heading), close), children);
}

export function render(root, ...children) {
  patchChildren(root, h("div", null, children).children);
  root.querySelector("dialog:not([open])")?.showModal();
}

function patchChildren(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(node.identity)) spare.set(node.identity, []);
    spare.get(node.identity).push(node);
  }
  const nodes = children.map((child) => {
    const identity = `${child.tag} ${child.key ?? child.props?.class?.split(" ")[0] ?? ""}`;
    return spare.get(identity)?.shift() ?? Object.assign(create(parent, child), { identity });
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
    patch(node, children[index]);
  });
}

function create(parent, { tag }) {
  if (tag === "#text") return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function patch(node, description) {
  if (node.description === description) return; // such as a long log, which is described only when it grows
  node.description = description;
  const { text, props, children } = description;
  if (!props) {
    if (node.data !== text) node.data = text;
    return;
  }
  patchChildren(node, children); // first, so that a select has its options before its value
  const old = node.props ?? {};
  node.props = props;
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "style") {
      for (const each of Object.keys({ ...old.style, ...value })) {
        node.style.setProperty(each, value?.[each] ?? "");
      }
    } else if (LIVE.has(name)) {
      if (String(node[name]) !== String(value)) node[name] = value;
    } else if (value === old[name]) {
      continue;
    } else if (name.startsWith("on")) {
      // Not node[name], which a custom event lacks.
      node.removeEventListener(name.slice(2), old[name] || null);
      node.addEventListener(name.slice(2), value || null);
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      node.removeAttribute(name);
    } else {
      node.setAttribute(name, value);
    }
  }
}
