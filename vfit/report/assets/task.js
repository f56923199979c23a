// One task: its fault, and its source beside the rankings of two localizers.
const LONGEST_SOURCE = 1500; // a longer one starts with only the lines near the fault and the highest ranks
const HIGHEST = 10;
const CONTEXT = 5;
const SHARE_OF_TIE_AHEAD = { worst: 1, average: 0.5, expected: 0.5, best: 0 };

// `hits` has each localizer's first hit. It is missing if the task does not count at this level.
function drawTask(view, { shared, tasks }, hits) {
  const task = tasks[view.task];
  const title = explanation("types", task.type);
  const functions = new Set(task.faulty.map((at) => task.functions[at] ?? "a definition outside the functions"));
  $("name").textContent = view.task;
  $("rules").textContent = `${view.level} level, ${view.ties} ties`;
  $("back").href = addressOf({ ...view, task: "", whole: "" });
  $("unit").textContent = view.level === "line" ? "element" : "function";
  $("facts").textContent = [
    `The fault lies in ${[...functions].join(" and ")}, and its type is ${task.type}${title && ": "}${title || "."}`,
    `Its base is ${task.base}.`,
    explanation("evidence", task.evidence),
    task.unobserved && `vfit could not run it: ${task.unobserved}.`,
    task.missing && `The source is not shown: ${task.missing}.`,
    hits ? "" : "It does not count at function level, which takes two functions and a fault in one of them.",
  ].join(" ");
  $("fault").hidden = !task.diff;
  drawDiff(task.diff);
  const heads = element("tr", {}, element("th", { className: "text" }, "Localizer"), element("th", {}, "First hit"));
  fill($("first-hits"), [element("thead", {}, heads), element("tbody", {}, ...data.localizers.map((name, at) =>
    element("tr", {}, cellOf(name, "text"), shadeRank(cellOf(hits?.[at] ?? data.noValue, "number")))))]);

  const sides = ["left", "right"].map((side) => {
    const at = data.localizers.indexOf(view[side]);
    const hit = hits?.[at] ?? data.noValue;
    $(`${side}-hit`).textContent = `First hit: ${hit}`;
    return { name: view[side], ...ranked(task, task.rankings[at], view, hit) };
  });
  $("ties-at-hit").textContent = [...new Set(sides.map(({ name, tie }) => tie && `For ${name}, ${tie}`))].join(" ");
  drawSource(view, task, shared, sides);
}

// The two lines that name a file become one heading, and a long unchanged part is left out.
function drawDiff(diff) {
  const kinds = { "-": "correct", "+": "wrong" };
  const lines = diff
    .replaceAll("\r", "")
    .replace(/^--- .*\n\+\+\+ (?:b\/)?(.*)\n(?=@@)/gm, "In $1:\n")
    .replace(/^((?: .*\n){3})(?: .*\n){2,}((?: .*\n){3})/gm, "$1...\n$2")
    .trimEnd()
    .split("\n");
  fill($("diff"), lines.map((line) => element("span", { className: kinds[line[0]] ?? "" }, line)));
}

// For each line with an element: its rank, its score, and how deeply it is shaded.
function ranked(task, { scores, ties, byChance }, view, hit) {
  const lines = new Map();
  if (hit === data.noValue) return { lines };
  const units = view.level === "line" ? ties.map((_, at) => at) : task.functions;
  const tieOf = new Map();
  units.forEach((unit, at) => unit !== null && tieOf.set(unit, Math.min(tieOf.get(unit) ?? Infinity, ties[at])));
  const sizes = scores.map(() => 0);
  for (const tie of tieOf.values()) sizes[tie]++;
  let next = 1;
  const firsts = sizes.map((size) => (next += size) - size);
  const hitTie = task.faulty.reduce((best, at) => Math.min(best, tieOf.get(units[at]) ?? Infinity), Infinity);
  const share = SHARE_OF_TIE_AHEAD[byChance ? "expected" : view.ties];

  // A line shows its best element, but a faulty one before any other that shares the line.
  const faulty = new Set(task.faulty);
  const order = [...units.keys()].filter((at) => units[at] !== null);
  order.sort((a, b) => faulty.has(a) - faulty.has(b) || tieOf.get(units[b]) - tieOf.get(units[a]));
  for (const at of order) {
    const tie = tieOf.get(units[at]);
    const rank = tie === hitTie ? Number(hit) : firsts[tie] + share * (sizes[tie] - 1);
    const heat = scores[tie] ? 1 - Math.log(firsts[tie] + sizes[tie] - 1) / Math.log(Math.max(tieOf.size, 2)) : 0;
    for (const line of task.lines[at]) lines.set(line, { rank, score: scores[tie], heat, isFirstHit: tie === hitTie });
  }
  if ([...tieOf.values()].every((tie) => !scores[tie])) {
    return { lines, tie: "the ranking is empty, so it has the worst rank, and is no hit for any Top-N." };
  }
  const last = firsts[hitTie] + sizes[hitTie] - 1;
  return { lines, tie: sizes[hitTie] > 1 ? `the first hit lies in a tie for the ranks ${firsts[hitTie]} to ${last} of ${tieOf.size}.` : "" };
}

function drawSource(view, task, shared, sides) {
  const faulty = new Set(task.faulty.flatMap((at) => task.lines[at]));
  const places = task.lines.flat();
  const files = task.files.map(({ name, offset, head, tail, own }, at) => {
    const texts = [...shared[at].slice(0, head), ...own, ...shared[at].slice(shared[at].length - tail)];
    const end = task.files[at + 1]?.offset ?? Infinity;
    const length = texts.length || places.reduce((most, e) => (e < end ? Math.max(most, e - offset) : most), 0);
    return { name, offset, texts, length };
  });
  const isShort = files.reduce((sum, file) => sum + file.length, 0) <= LONGEST_SOURCE;
  $("whole").checked = view.whole ? view.whole === "yes" : isShort;
  const highest = sides.flatMap(({ lines }) => [...lines].sort(([, a], [, b]) => a.rank - b.rank).slice(0, HIGHEST));
  const near = new Set([...faulty, ...highest.map(([place]) => place)].flatMap((place) =>
    Array.from({ length: 2 * CONTEXT + 1 }, (_, at) => place + at - CONTEXT)));

  const cell = (tag, text, colSpan = 1) => element(tag, { colSpan }, text);
  const row = (place, line, text) => {
    const ranks = sides.flatMap(({ lines }) => {
      const { rank = "", score = "", heat = 0 } = lines.get(place) ?? {};
      const style = heat ? `background: rgb(235 70 40 / ${(0.7 * heat).toFixed(3)})` : "";
      return [element("td", { style }, rank), element("td", { style, className: "score" }, score)];
    });
    const isFaulty = faulty.has(place);
    const className = !isFaulty ? "" : sides[0].lines.get(place)?.isFirstHit ? "faulty first-hit" : "faulty";
    return element("tr", { className }, cell("td", isFaulty ? `▶ ${line}` : line), ...ranks, cell("td", text));
  };
  const rows = [];
  for (const { name, offset, texts, length } of files) {
    rows.push(
      element("tr", {}, cell("th", ""), ...sides.map((side) => cell("th", side.name, 2)), cell("th", "")),
      element("tr", { className: "headings" }, cell("th", "Line"),
        ...sides.flatMap(() => [cell("th", "Rank"), element("th", { className: "score" }, "Score")]), cell("th", name)),
    );
    for (let line = 1, leftOut = 0; line <= length + 1; line++) {
      const isShown = $("whole").checked || near.has(offset + line);
      if (leftOut && (isShown || line > length)) {
        rows.push(element("tr", { className: "left-out" }, cell("td", `Lines ${line - leftOut} to ${line - 1} are not shown`, 6)));
      }
      leftOut = isShown ? 0 : leftOut + 1;
      if (isShown && line <= length) rows.push(row(offset + line, line, texts[line - 1]?.trimEnd() ?? ""));
    }
  }
  fill($("source"), rows);
}
