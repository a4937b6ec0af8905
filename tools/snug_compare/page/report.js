// Names from the user's code reach the page only through textContent.
"use strict";

const MAX_GAINS = 16;
const MAX_LOSSES = 8;
const CONTEXT = 4;  // Matching rows shown on each side of a change.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function add(parent, tag, attributes = {}, text = "") {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const byName = heading.classList.contains("name");
  const body = heading.closest("table").tBodies[0];
  const rows = [...body.rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    return { row, text, number: parseFloat(text.replace(/[,~]/g, "")) || 0 };
  });
  rows.sort((a, b) => direction * (byName ? a.text.localeCompare(b.text) : a.number - b.number));
  body.replaceChildren();
  for (const { row } of rows) body.appendChild(row);
}

function drawChanges() {
  const growth = (each) => each.after - each.before;
  const sorted = [...data.functions].sort((a, b) => growth(a) - growth(b));
  const gains = sorted.filter((each) => growth(each) < 0);
  const losses = sorted.filter((each) => growth(each) > 0);
  const shown = [...gains.slice(0, MAX_GAINS), ...losses.slice(-MAX_LOSSES)];
  byId("changes-title").textContent =
    `Gains and losses in ${data.metric}: ${gains.length} better, ${losses.length} worse`;
  const left = Math.max(0, ...shown.map((each) => -growth(each)));
  const span = left + Math.max(0, ...shown.map(growth));
  for (const each of shown) {
    const row = add(byId("changes"), "button", { class: "change", title: `${each.name}, ${each.file}` });
    if (each.detail === null) row.disabled = true;
    else row.dataset.detail = each.detail;
    add(row, "span", {}, each.name);
    const bar = add(add(row, "span"), "span", { class: `bar ${growth(each) < 0 ? "gain" : "loss"}` });
    bar.style.marginLeft = `${(99 * (left + Math.min(0, growth(each)))) / span}%`;
    bar.style.width = `${(99 * Math.abs(growth(each))) / span}%`;
    add(row, "span", {}, `${each.before} \u2192 ${each.after}`);
  }
}

const peak = (values) => values.reduce((a, b) => Math.max(a, b), 0);

function drawPressure(curve) {
  const holder = byId("pressure");
  holder.replaceChildren();
  if (!curve) {
    add(holder, "p", { class: "note" }, "The liveness pass reordered no block of this function.");
    return;
  }
  const [width, left, top, bottom] = [760, 34, 26, 180];
  const svg = add(holder, "svg", { viewBox: `0 0 ${width} 200`, role: "img", "aria-label": "Register pressure" });
  const step = Math.ceil(Math.max(curve.limit + 1, peak(curve.before), peak(curve.after)) / 4);
  const y = (value) => bottom - ((bottom - top) * value) / (4 * step);
  const rule = (value, kind) =>
    add(svg, "line", { class: kind, x1: left, x2: width, y1: y(value), y2: y(value) });
  for (let value = 0; value <= 4 * step; value += step) {
    rule(value, "grid");
    add(svg, "text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, value);
  }
  for (const kind of ["before", "after"]) {
    const x = (index) => left + ((width - left) * index) / Math.max(1, curve[kind].length - 1);
    const points = curve[kind].map((value, index) => `${x(index)},${y(value)}`);
    add(svg, "polyline", { class: kind, points: points.join(" ") });
  }
  rule(curve.limit, "limit");
  const key = [["before", `before: peak ${peak(curve.before)}`], ["after", `after: peak ${peak(curve.after)}`],
               ["limit", `limit: ${curve.limit} registers`]];
  key.forEach(([kind, text], index) => {
    const x = left + 180 * index;
    add(svg, "line", { class: kind, x1: x, x2: x + 24, y1: 10, y2: 10 });
    add(svg, "text", { x: x + 30, y: 14 }, text);
  });
  add(svg, "text", { x: left, y: 196 }, "start of the block");
  add(svg, "text", { x: width, y: 196, "text-anchor": "end" }, `instruction ${curve.after.length}`);
}

function addDiffRows(parent, rows, sources) {
  let previous = null;
  for (const [source, before, after] of rows) {
    const row = add(parent, "tr");
    const text = source === null || source === previous ? "" : sources[source].join("  ");
    add(row, "td", { title: text }, text);
    previous = source ?? previous;
    for (const [line, other, change, sign] of [[before, after, "removed", "\u2212"], [after, before, "added", "+"]]) {
      if (!line) add(row, "td");
      else add(row, "td", { class: `${line[1]} ${other ? "" : change}` },
               `${other ? " " : sign} ${line[1] === "label" ? "" : "  "}${line[0]}`);
    }
  }
}

function drawDiff({ diff, sources }) {
  const body = byId("diff").tBodies[0];
  body.replaceChildren();
  let drawn = 0;
  for (let start = 0, end = 0; start < diff.length; start = ++end) {
    while (end < diff.length && diff[end][1] && diff[end][2]) end++;
    if (end - start <= 3 * CONTEXT) continue;
    const folded = diff.slice(start + CONTEXT, end - CONTEXT);
    addDiffRows(body, diff.slice(drawn, start + CONTEXT), sources);
    drawn = end - CONTEXT;
    const fold = add(body, "tr", { class: "fold" });
    add(add(fold, "td", { colspan: 3 }), "button", {}, `show ${folded.length} matching lines`).onclick = () => {
      const holder = document.createElement("tbody");
      addDiffRows(holder, folded, sources);
      fold.replaceWith(...holder.rows);
    };
  }
  addDiffRows(body, diff.slice(drawn), sources);
  const first = body.querySelector(".spill.removed, .spill.added") ?? body.querySelector(".removed, .added");
  byId("diff-view").scrollTop = first ? first.offsetTop - 80 : 0;
}

function showFunction(index) {
  const { curves } = data.details[index];
  byId("function").value = index;
  for (const row of byId("changes").children)
    row.setAttribute("aria-current", row.dataset.detail === String(index));

  const excess = (curve) => curve.before.reduce((sum, each) => sum + Math.max(0, each - curve.limit), 0);
  curves.sort((a, b) => excess(b) - excess(a));
  const choice = byId("curve");
  choice.replaceChildren();
  curves.forEach((curve, value) => add(choice, "option", { value }, `${curve.name}, ${curve.registers}`));
  choice.onchange = () => drawPressure(curves[choice.value]);
  byId("curve-choice").hidden = !curves.length;
  drawPressure(curves[0]);

  byId("diff-title").textContent = `The code of ${data.functions.find((each) => each.detail === Number(index)).name}`;
  drawDiff(data.details[index]);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortBy(target.closest("th"));
  const chosen = target.closest("[data-detail]");
  if (chosen) {
    showFunction(chosen.dataset.detail);
    byId("detail").scrollIntoView({ block: "nearest" });
  }
});

drawChanges();
const detailed = data.functions.filter((each) => each.detail !== null);
for (const each of detailed) add(byId("function"), "option", { value: each.detail }, `${each.name} (${each.file})`);
byId("function").onchange = ({ target }) => showFunction(target.value);
if (detailed.length) showFunction(detailed[0].detail);
else byId("detail").hidden = byId("code").hidden = true;
