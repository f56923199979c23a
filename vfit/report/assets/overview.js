// The tables and plots of all tasks. It only lays out what overview.py has worked out.
const PAGE_SIZE = 50;

function drawOverview(view, overview, tasks) {
  const comparison = overview.comparisons[view.metric];
  const metric = $("metric").selectedOptions[0].text;
  $("conclusion").textContent = comparison.conclusion;
  $("about").textContent = overview.about;
  drawLeaderboard(view, overview, comparison.leaderboard, metric);
  drawDifferences(view, comparison, overview.about);
  drawFaultTypes(view, comparison.fault_types, metric);
  drawTasks(view, tasks, overview.tasks_caption);
}

function drawLeaderboard(view, overview, table, metric) {
  const at = table.columns.findIndex(([heading]) => heading.split(" ")[0] === metric);
  const decorate = (cells, [name]) => {
    cells[0].title = explanation("localizers", name);
    cells[at].style.fontWeight = 600;
  };
  drawTable("leaderboard", table, view, { decorate });
  const means = table.rows.map((row) => [row[0], row[at]]).filter(([, [value]]) => value !== data.noValue);
  const curves = means.map(([name]) => [name, overview.curves[name]]);
  drawPlot("intervals", !means.length, (width) => intervalPlot(means, `${table.columns[at][0]}: the mean, and its 95% interval`, width), overview.about);
  drawPlot("top-n", !means.length, (width) => curvePlot(curves, width), overview.about);
}

function drawDifferences(view, { best, differences }, about) {
  const pairs = differences.rows.length;
  if (($("comparison").hidden = !pairs)) return;
  $("comparisons").textContent = pairs === 1 ? "one pair" : `${pairs} pairs`;
  const chosen = view.pairs.slice("of ".length) || best;
  const rows = differences.rows.filter((row) => view.pairs === "all" || row.slice(0, 2).includes(chosen));
  const decorate = (cells, row) => cells[3].classList.toggle("clear", row[3] === data.clear);
  drawTable("differences", { ...differences, rows }, view, { decorate });
  const leads = rows.map(([ahead, behind, lead]) => [`${ahead} over ${behind}`, lead]);
  const heading = `${differences.columns[2][0]}, and its corrected 95% interval`;
  drawPlot("differences", !rows.length, (width) => intervalPlot(leads, heading, width), about);
}

function drawFaultTypes(view, table, metric) {
  const values = table.rows.flatMap((row) => row.slice(2).map(Number)).filter(Number.isFinite);
  const ends = [Math.min(...values), Math.max(...values)];
  const depth = scale(...(metric.startsWith("Top-") ? ends : ends.reverse()), 0, 0.6);
  const decorate = (cells, row) => {
    cells[0].title = explanation("types", row[0]);
    for (const cell of cells.slice(2)) cell.style.background = `rgb(31 119 180 / ${depth(cell.textContent) || 0})`;
  };
  drawTable("fault-types", table, view, { decorate });
  fill($("types"), table.rows.flatMap(([type]) => [
    element("dt", {}, type),
    element("dd", {}, explanation("types", type) || "A fault type that does not come with vfit."),
  ]));
}

function drawTasks(view, table, caption) {
  const wanted = view.filter.trim().toLowerCase();
  const rows = table.rows.filter(([name]) => name.toLowerCase().includes(wanted));
  const pages = Math.ceil(rows.length / PAGE_SIZE);
  const page = Math.max(Math.min(parseInt(view.page) || 1, pages), 1);
  const [from, to] = [(page - 1) * PAGE_SIZE, Math.min(page * PAGE_SIZE, rows.length)];
  const decorate = (cells, [task]) => {
    fill(cells[0], [element("a", { id: `open ${task}`, href: addressOf({ ...view, task }) }, task)]);
    cells.slice(2).forEach(shadeRank);
  };
  if (wanted) caption += ` It has only the tasks with "${wanted}" in their name.`;
  drawTable("tasks", { ...table, rows, caption }, view, { from, to, decorate });
  $("shown").textContent = rows.length ? `${from + 1}–${to} of ${rows.length}` : "No task fits.";
  for (const [id, next] of [["previous", page - 1], ["next", page + 1]]) {
    $(id).disabled = next < 1 || next > pages;
    $(id).onclick = () => change({ page: String(next) });
  }
}

function shadeRank(cell) {
  const rank = Number(cell.textContent);
  if (rank <= 5) cell.classList.add(rank <= 1 ? "first" : "near");
  return cell;
}

const explanation = (kind, term) => (Object.hasOwn(data.terms[kind], term) ? data.terms[kind][term] : "");
