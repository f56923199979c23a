// Only lays out what page.py worked out. All text goes in as text nodes, never as markup.
"use strict";
const PAGE_SIZE = 50;
const METRICS = ["Top-1", "Top-3", "Top-5", "Top-10", "MFR", "EXAM"];
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const byName = new Map(data.tasks.map((task) => [task.name, task]));
const sorting = { leaderboard: { column: 6, sign: 1 }, tasks: { column: 0, sign: 1 } };
let page = 0;
let shadedBy = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
const cell = (...children) => element("td", {}, ...children);

function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

// Each row has a sort key per column, and makes its cells only if it is shown.
function drawTable(id, headings, rows, from = 0, to = rows.length) {
  const { column, sign } = sorting[id];
  const key = (row) => row.keys[column] ?? Infinity;
  rows.sort((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b))));
  const heads = headings.map((heading, index) => {
    const onclick = () => {
      const first = heading.startsWith("Top-") ? -1 : 1;
      sorting[id] = { column: index, sign: index === column ? -sign : first };
      page = 0;
      draw();
    };
    const ariaSort = index !== column ? "none" : sign > 0 ? "ascending" : "descending";
    return element("th", { ariaSort }, element("button", { onclick }, heading));
  });
  const body = rows.slice(from, to).map((row) => element("tr", {}, ...row.cells()));
  fill($(id), [element("tr", {}, ...heads), ...body]);
}

function format(metric, value) {
  if (metric.startsWith("Top-")) return (100 * value).toFixed(1);
  return value.toFixed(metric === "MFR" ? 1 : 3);
}

function drawLeaderboard() {
  const figures = data.figures[`${$("level").value} ${$("ties").value} ${$("group").value}`];
  const mean = $("mean").selectedIndex;
  const costs = data.costs.some((cost) => cost !== null);
  const figureCell = (values, index) => {
    const interval = mean ? [] : values.slice(2).map((value) => format(METRICS[index], value));
    return cell(format(METRICS[index], values[mean]), element("small", {}, interval.join("–")));
  };
  const rows = (figures.some((row) => row.tasks) ? figures : []).map((row, at) => ({
    keys: [data.localizers[at], ...METRICS.map((_, index) => row.cells[index]?.[mean]), data.costs[at]],
    cells: () => [
      cell(data.localizers[at]),
      ...(row.tasks ? row.cells.map(figureCell) : METRICS.map(() => cell("n/a"))),
      ...(costs ? [cell(data.costs[at]?.toFixed(2) ?? "")] : []),
    ],
  }));
  const units = METRICS.map((metric) => (metric.startsWith("Top-") ? `${metric} %` : metric));
  drawTable("leaderboard", ["Localizer", ...units, ...(costs ? ["CPU s/task"] : [])], rows);
  $("counted").textContent = `Tasks counted: ${figures[0].tasks}; bases: ${figures[0].bases}.`;
}

const ranksOf = (task) => task.ranks[$("level").value].map((each) => each[$("ties").selectedIndex]);
const rankCell = (rank) =>
  element("td", { className: !rank ? "" : rank <= 1 ? "first" : rank <= 5 ? "near" : "" }, rank ?? "–");

function drawTasks() {
  const wanted = $("filter").value.trim().toLowerCase();
  const rows = data.tasks
    .filter((task) => task.groups.includes($("group").value))
    .filter((task) => task.name.toLowerCase().includes(wanted))
    .map((task) => ({
      keys: [task.name, task.elements, ...ranksOf(task)],
      cells: () => [
        cell(element("a", { href: `#${encodeURIComponent(task.name)}` }, task.name)),
        cell(task.elements),
        ...data.localizers.map((_, at) => rankCell(ranksOf(task)[at])),
      ],
    }));
  const from = page * PAGE_SIZE;
  const to = Math.min(from + PAGE_SIZE, rows.length);
  drawTable("tasks", ["Task", "Elements", ...data.localizers], rows, from, to);
  $("shown").textContent = rows.length ? `${from + 1}–${to} of ${rows.length}` : "No task fits.";
  $("previous").disabled = page === 0;
  $("next").disabled = to === rows.length;
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const linesOf = (text) => text.replace(/\r?\n$/, "").split(/\r?\n/);

function drawSource(details) {
  const scored = new Map();
  details.elements.forEach(([first, last], index) => {
    const [score, rank] = details.scores[shadedBy][index];
    for (let line = first; line <= last; line++) {
      if (score && !(scored.get(line)?.rank <= rank)) scored.set(line, { score, rank });
    }
  });
  const row = (offset, text, line) => {
    const faulty = details.faulty.includes(offset + line);
    const { score = "", rank = "" } = scored.get(offset + line) ?? {};
    const cells = [faulty ? "▶" : "", line, rank, score, text].map((each) => cell(each));
    const made = element("tr", { className: faulty ? "faulty" : "" }, ...cells);
    const heat = 1 - Math.log(rank) / Math.log(Math.max(details.elements.length, 2));
    if (rank) made.style.background = `rgb(235 70 40 / ${(0.7 * heat).toFixed(3)})`;
    return made;
  };
  fill($("source"), details.files.flatMap(([name, offset, text]) => [
    element("tr", {}, ...["", "Line", "Rank", "Score", name].map((each) => element("th", {}, each))),
    ...linesOf(text).map((each, index) => row(offset, each, index + 1)),
  ]));
}

async function drawTask(task) {
  const details = await unpack(task.details);
  if (task !== openTask()) return;
  $("name").textContent = task.name;
  $("about").textContent = details.about + (details.unobserved && `. Not observed: ${details.unobserved}`);
  drawSource(details);
  const kinds = { "+": "added", "-": "removed" };
  const changes = linesOf(details.diff).slice(2);
  fill($("diff"), changes.map((line) => element("span", { className: kinds[line[0]] ?? "" }, line)));
  const choices = data.localizers.map((name, at) => {
    const onclick = () => { shadedBy = at; draw(); };
    const button = cell(element("button", { onclick }, name));
    return element("tr", { className: at === shadedBy ? "chosen" : "" }, button, rankCell(ranksOf(task)[at]));
  });
  const heads = ["Localizer", "First hit"].map((each) => element("th", {}, each));
  fill($("shade"), [element("tr", {}, ...heads), ...choices]);
}

function openTask() {
  return byName.get(new URLSearchParams(`name=${location.hash.slice(1)}`).get("name"));
}

async function draw() {
  const task = openTask();
  if (task) await drawTask(task);
  $("overview").hidden = Boolean(task);
  $("task").hidden = !task;
  if (task) return;
  drawLeaderboard();
  drawTasks();
}

async function navigate(event) {
  await draw();
  if (openTask()) document.querySelector(".faulty")?.scrollIntoView({ block: "center" });
  else if (event) $("filter").scrollIntoView({ block: "center" });
}

$("choices").onchange = $("filter").oninput = () => { page = 0; draw(); };
$("previous").onclick = () => { page--; draw(); };
$("next").onclick = () => { page++; draw(); };
window.onhashchange = navigate;
navigate();
