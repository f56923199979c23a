// Shows a Table of tables.py, and writes it as CSV and LaTeX just as that module does.
const valueOf = (cell) => (Array.isArray(cell) ? cell[0] : cell);

// `sort` is a column's number from 1, with a minus for a descending order. What has no value comes last.
function sorted(table, sort) {
  const at = Math.abs(sort) - 1;
  if (!table.columns[at]) return table;
  const isText = table.columns[at][1] === "text";
  const compare = isText ? new Intl.Collator("en", { numeric: true }).compare : (a, b) => a - b;
  const lacks = (row) => !isText && valueOf(row[at]) === data.noValue;
  const rows = [...table.rows].sort(
    (a, b) => lacks(a) - lacks(b) || Math.sign(sort) * compare(valueOf(a[at]), valueOf(b[at])) || 0,
  );
  return { ...table, rows };
}

function cellOf(cell, content) {
  const [value, low, high] = Array.isArray(cell) ? cell : [cell];
  const interval = low ? [" ", element("small", {}, `[${low}, ${high}]`)] : [];
  return element("td", { className: content }, value, ...interval);
}

// Only the rows from `from` to `to` are shown, but all are saved. `decorate` gets each shown row's cells.
function drawTable(id, unsorted, view, { from = 0, to = Infinity, decorate = () => {} } = {}) {
  const sort = Number(view[`sort-${id}`]);
  const table = sorted(unsorted, sort);
  const heads = table.columns.map(([heading, content], at) => {
    const isSorted = Math.abs(sort) === at + 1;
    const next = isSorted ? -sort : content === "estimate" && heading.endsWith("%") ? -at - 1 : at + 1;
    const onclick = () => change({ [`sort-${id}`]: String(next), ...(id === "tasks" && { page: "1" }) });
    const ariaSort = !isSorted ? "none" : sort > 0 ? "ascending" : "descending";
    const button = element("button", { id: `sort-${id}-${at}`, onclick }, heading);
    return element("th", { scope: "col", className: content, ariaSort }, button);
  });
  const rows = table.rows.slice(from, to).map((row) => {
    const cells = row.map((cell, at) => cellOf(cell, table.columns[at][1]));
    cells.forEach((cell, at) => (cell.dataset.heading = table.columns[at][0]));
    decorate(cells, row);
    return element("tr", {}, ...cells);
  });
  fill($(id), [element("thead", {}, element("tr", {}, ...heads)), fill(element("tbody"), rows)]);
  offerToSave($(`save-${id}`), id, "table", [["CSV", "csv", () => csvOf(table)], ["LaTeX", "tex", () => latexOf(table)]]);
}

function csvOf({ columns, rows }) {
  // A spreadsheet would run a name that starts like a formula.
  const inert = (name) => name.replace(/^'*[-=+@\t\r]/, "'$&");
  const text = (name) => (/[",\r\n]/.test(name) ? `"${inert(name).replaceAll('"', '""')}"` : inert(name));
  const number = (digits) => (digits === data.noValue ? "" : digits);
  const header = columns.flatMap(([heading, content]) =>
    (content === "estimate" ? ["", " low", " high"] : [""]).map((end) => text(heading + end)));
  const lines = rows.map((row) => row.flatMap((cell, at) => [cell].flat().map(columns[at][1] === "text" ? text : number)));
  return [header, ...lines].map((line) => `${line.join(",")}\n`).join("");
}

function latexOf({ caption, columns, rows }) {
  const escaped = (text) => [...text].map((each) => data.latex.escapes[each] ?? each).join("").replace(/^[[*]/, "{$&}");
  const written = (cell) => {
    if (!Array.isArray(cell)) return escaped(cell);
    const [value, low, high] = cell.map((each) => each.replace("-", () => "$-$"));
    return low ? `${value}\\vfitinterval{${low}}{${high}}` : value;
  };
  const line = (cells) => `${cells.map(written).join(" & ")} \\\\`;
  const alignment = columns.map(([, content]) => (content === "text" ? "l" : "r")).join("");
  const title = `\\caption{${escaped(caption)}}`;
  const [start, end] = rows.length > data.latex.mostRows
    ? [[`\\begin{longtable}{${alignment}}`, `${title} \\\\`], ["\\end{longtable}"]]
    : [["\\begin{table}", "\\centering\\small", title, `\\vfitfit{\\begin{tabular}{${alignment}}`], ["\\end{tabular}}", "\\end{table}"]];
  const head = line(columns.map(([heading]) => heading));
  const lines = [...start, "\\toprule", head, "\\midrule", ...rows.map(line), "\\bottomrule", ...end];
  return `${data.latex.head}${lines.join("\n")}\n`;
}
