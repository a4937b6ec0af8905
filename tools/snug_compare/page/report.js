// Names from the user's code reach the page only through textContent.
"use strict";

const MAX_GAINS = 16;
const MAX_LOSSES = 8;
const CONTEXT = 4;  // Rows shown at each end of a folded stretch.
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

const grouped = (number) => number.toLocaleString("en-US");
const runs = (line) => line?.[2] ?? 0;
const mostRuns = ([, ...lines]) => Math.max(...lines.map(runs));

// A row is the index of its source, and then a line of each listing in the table.
function addRows(parent, rows, sources, hottest) {
  let previous = null;
  for (const [source, ...lines] of rows) {
    const row = add(parent, "tr", source === null ? {} : { "data-source": source, "data-runs": mostRuns([0, ...lines]) });
    const text = source === null || source === previous ? "" : sources[source].join("  ");
    add(row, "td", { title: text }, lines.length > 1 || !text ? text : sources[source][0].split(":").pop());
    previous = source ?? previous;
    lines.forEach((line, side) => {
      const [code, kind, times] = line ?? ["", "", null];
      const counted = add(row, "td", { class: "times" }, times && kind !== "label" ? grouped(times) : "");
      if (counted.textContent) counted.style.setProperty("--share", times / hottest);
      const change = line && lines.includes(null) ? ["removed", "added"][side] : "";
      const sign = lines.length > 1 ? { removed: "\u2212", added: "+", "": " " }[change] : "";
      add(row, "td", { class: `${kind} ${change} ${times === 0 ? "cold" : ""}`, title: code },
          `${sign}${kind === "label" ? "" : " "}${code}`);
    });
  }
}

// Folds what never ran or, in a function without counts, what is the same in both listings.
function drawListing(table, rows, sources, hottest) {
  const isDull = (row) => (hottest ? !mostRuns(row) : row.length > 2 && row[1] && row[2]);
  const body = table.tBodies[0];
  body.replaceChildren();
  let drawn = 0;
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (end < rows.length && isDull(rows[end])) end++;
    if (end - start <= 3 * CONTEXT) continue;
    const folded = rows.slice(start + CONTEXT, end - CONTEXT);
    addRows(body, rows.slice(drawn, start + CONTEXT), sources, hottest);
    drawn = end - CONTEXT;
    const fold = add(body, "tr", { class: "fold" });
    const label = `show ${folded.length} ${hottest ? "lines that never ran" : "matching lines"}`;
    add(add(fold, "td", { colspan: table.tHead.rows[0].cells.length }), "button", {}, label).onclick = () => {
      const holder = document.createElement("tbody");
      addRows(holder, folded, sources, hottest);
      fold.replaceWith(...holder.rows);
    };
  }
  addRows(body, rows.slice(drawn), sources, hottest);
  const first = hottest ? busiest(body.querySelectorAll("[data-runs]"))
    : (body.querySelector(".spills.removed, .spills.added") ?? body.querySelector(".removed, .added"))?.parentNode;
  scrollToRow(table, first);
  return first;
}

const busiest = (rows) => [...rows].reduce((a, b) => (a && +a.dataset.runs >= +b.dataset.runs ? a : b), null);

function scrollToRow(table, row) {
  table.parentNode.scrollTop = row ? row.offsetTop - 80 : 0;
}

function followSource(row) {
  for (const each of document.querySelectorAll(".chosen")) each.classList.remove("chosen");
  for (const table of [byId("diff"), byId("clang")]) {
    const same = table.querySelectorAll(`[data-source="${row.dataset.source}"]`);
    for (const each of same) each.classList.add("chosen");
    if (same.length && !table.contains(row)) scrollToRow(table, busiest(same));
  }
}

function drawSplit(split) {
  const table = byId("split");
  table.replaceChildren();
  if (!split) return;
  const header = add(add(table, "thead"), "tr");
  add(header, "th", { class: "name" }, "executed instructions");
  for (const kind of ["all", ...data.kinds]) add(header, "th", {}, kind);
  const body = add(table, "tbody");
  for (const [variant, byKind] of Object.entries(split)) {
    const row = add(body, "tr");
    const counts = data.kinds.map((kind) => byKind[kind]);
    add(row, "td", { class: "name" }, variant);
    for (const count of [counts.reduce((a, b) => a + b), ...counts]) add(row, "td", {}, grouped(count));
  }
}

function drawCode({ diff, clang, sources, kinds }) {
  const hottest = peak([...diff, ...clang].map(mostRuns));
  byId("listings").classList.toggle("untraced", !hottest);
  drawSplit(kinds);
  const first = drawListing(byId("diff"), diff, sources, hottest);
  drawListing(byId("clang"), clang, sources, hottest);
  if (first?.dataset.source) followSource(first);
  if (!clang.length)
    add(add(byId("clang").tBodies[0], "tr"), "td", { colspan: 3 }, "clang has inlined or removed this function.");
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

  const { name } = data.functions.find((each) => each.detail === Number(index));
  byId("pressure-title").textContent = `Register pressure in ${name}`;
  drawCode(data.details[index]);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortBy(target.closest("th"));
  if (target.closest("[data-source]")) followSource(target.closest("[data-source]"));
  const chosen = target.closest("[data-detail]");
  if (chosen) {
    showFunction(chosen.dataset.detail);
    byId("code").scrollIntoView({ block: "nearest" });
  }
});

drawChanges();
byId("clang-view").hidden = !data.hasClang;
const detailed = data.functions.filter((each) => each.detail !== null).sort((a, b) => a.detail - b.detail);
for (const each of detailed) add(byId("function"), "option", { value: each.detail }, `${each.name} (${each.file})`);
byId("function").onchange = ({ target }) => showFunction(target.value);
if (detailed.length) showFunction(detailed[0].detail);
byId("detail").hidden = byId("code").hidden = !detailed.length;
byId("no-code").hidden = detailed.length > 0;
