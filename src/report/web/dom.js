// Makes elements. Text goes in as text nodes only, so that no name from a game is ever read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A mark's style, from the name of a colour in theme.css. */
const paint = (colour) => `--mark: var(--${colour})`;

const ruler = document.createElement("canvas").getContext("2d");

/** The width in pixels of a chart's label. */
function textWidth(text, weight = 400) {
  textWidth.family ??= getComputedStyle(document.body).fontFamily;
  ruler.font = `${weight} 12px ${textWidth.family}`;
  return ruler.measureText(text).width;
}

/** A label that fits, shortened in the middle, since names often differ only at their ends. */
function clip(text, width, weight) {
  if (textWidth(text, weight) <= width) return text;
  const letters = [...text];
  for (let kept = Math.min(letters.length - 1, Math.floor(width / 4)); kept > 1; kept--) {
    const short = `${letters.slice(0, Math.ceil(kept / 2)).join("")}…${letters.slice(-Math.floor(kept / 2)).join("")}`;
    if (textWidth(short, weight) <= width) return short;
  }
  return "…";
}

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const withButton = (block, label, onclick) =>
  html("div", { class: "copyable" }, block, html("button", { type: "button", onclick }, label));

/** A block of text with a button that copies it. If the browser refuses that, the text stays selected. */
const copyable = (block) =>
  withButton(block, "Copy", async () => {
    getSelection().selectAllChildren(block);
    await navigator.clipboard?.writeText(block.textContent).catch(() => {});
  });

/** A sentence, with what it has between backticks as code. */
function prose(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, index) => (index % 2 ? html("code", {}, part) : part)) : text;
}
