// Puts the page together.

const answer = await readAnswer();
const figures = [];
const sheets = [];

function addThemeButton(button) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (document.documentElement.dataset.theme ?? (dark.matches ? "dark" : "light")) === "dark";
  const label = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    document.documentElement.dataset.theme = isDark() ? "light" : "dark";
    label();
  });
  dark.addEventListener("change", label);
  button.hidden = false;
  label();
}

function addRepeatButton(text) {
  const save = () => download("scenario.toml", text.textContent, "application/toml");
  const place = html("div");
  text.replaceWith(place);
  place.append(text.id === "scenario" ? withButton(text, "Save", save) : copyable(text));
}

/** In a notebook: takes its theme, and makes the frame as tall as the chart. */
function fitFrame(frame) {
  const host = frame.ownerDocument.body;
  const follow = () => {
    const light = host.dataset.jpThemeLight ?? host.dataset.vscodeThemeKind?.includes("light") ?? true;
    document.documentElement.dataset.theme = String(light) === "true" ? "light" : "dark";
  };
  new MutationObserver(follow).observe(host, { attributes: true });
  new ResizeObserver(() => (frame.style.height = `${document.body.offsetHeight + 1}px`)).observe(document.body);
  follow();
}

function setOnPaper(onPaper) {
  for (const fold of document.querySelectorAll(".caveats details, #repeat details")) {
    if (onPaper) fold.dataset.wasOpen = fold.open;
    fold.open = onPaper || fold.dataset.wasOpen === "true";
  }
  for (const part of [...figures, ...sheets]) part.setOnPaper(onPaper);
}

const tableList = document.getElementById("table-list");
for (const name of answer.charts) figures.push(new Figure(name, document.getElementById("charts"), answer));
if (tableList) {
  const tables = Object.values(answer.tables).filter((table) => !table.derived);
  const main = tables.find((table) => table.length > 0);
  tableList.append(...tables.map((table) => foldedSheet(table, table === main, sheets)));
  addThemeButton(document.getElementById("theme"));
  document.querySelectorAll("#repeat pre").forEach(addRepeatButton);
} else if (window.frameElement) {
  fitFrame(window.frameElement);
}
addEventListener("beforeprint", () => setOnPaper(true));
addEventListener("afterprint", () => setOnPaper(false));
addEventListener("wheel", hideTip, { passive: true });
document.documentElement.dataset.ready = "";
