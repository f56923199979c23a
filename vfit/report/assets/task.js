// One task: its fault, and its source beside the rankings of two localizers.
const HIGHEST = 10;
const SHARE_OF_TIE_AHEAD = { worst: 1, average: 0.5, expected: 0.5, best: 0 };

// `hits` has each localizer's first hit. It is missing if the task does not count at this level.
function drawTask(view, { shared, tasks }, hits) {
  const task = tasks[view.task];
  const title = explanation("types", task.type);
  const functions = new Set(task.faulty.map((at) => task.functions[at] ?? "a definition outside the functions"));
  $("name").textContent = view.task;
  $("rules").textContent = `${view.level} level, ${view.ties} ties`;
  $("back").href = addressOf({ ...view, task: "", at: "" });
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
    return { name: view[side], notes: task.rankings[at].notes, ...ranked(task, task.rankings[at], view, hit) };
  });
  $("ties-at-hit").textContent = [...new Set(sides.map(({ name, tie }) => tie && `For ${name}, ${tie}`))].join(" ");
  const notes = new Set(sides.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}.`)));
  fill($("task-notes"), [...notes].map((note) => element("p", { className: "warning" }, note)));
  drawSource(view, task, shared, sides);
}

// The two lines that name a file become one heading, and a long unchanged part is left out.
function drawDiff(diff) {
  const lines = diff
    .replaceAll("\r", "")
    .replace(/^--- .*\n\+\+\+ (?:b\/)?(.*)\n(?=@@)/gm, "In $1:\n")
    .replace(/^((?: .*\n){3})(?: .*\n){2,}((?: .*\n){3})/gm, "$1...\n$2")
    .trimEnd()
    .split("\n");
  fill($("diff"), diffLines(lines, { "-": "correct", "+": "wrong" }));
}

// For each line with an element: its rank, its score, and how deeply it is shaded.
// `highest` has the first elements or functions, each by its best line.
function ranked(task, { scores, ties, byChance }, view, hit) {
  const lines = new Map();
  if (hit === data.noValue) return { lines, highest: [], otherwise: "It has no rank for this task." };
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
    for (const line of task.lines[at]) lines.set(line, { rank, score: scores[tie], heat });
  }
  const named = order.filter((at) => scores[ties[at]] && ties[at] === tieOf.get(units[at])).sort((a, b) => ties[a] - ties[b] || a - b);
  const bestOfUnit = new Map(named.toReversed().map((at) => [units[at], at]));
  const highest = named.filter((at) => bestOfUnit.get(units[at]) === at).slice(0, HIGHEST).map((at) => {
    const [place] = task.lines[at];
    return { place, rank: lines.get(place).rank, ...(view.level === "function" && { label: units[at] }) };
  });
  if ([...tieOf.values()].every((tie) => !scores[tie])) {
    return { lines, highest, otherwise: "Its ranking is empty.", tie: "the ranking is empty, so it has the worst rank, and is no hit for any Top-N." };
  }
  const last = firsts[hitTie] + sizes[hitTie] - 1;
  return { lines, highest, tie: sizes[hitTie] > 1 ? `the first hit lies in a tie for the ranks ${firsts[hitTie]} to ${last} of ${tieOf.size}.` : "" };
}

function drawSource(view, task, shared, sides) {
  const places = task.lines.flat();
  const files = task.files.map(({ name, offset, head, tail, own }, at) => {
    const texts = [...shared[at].slice(0, head), ...own, ...shared[at].slice(shared[at].length - tail)];
    const end = task.files[at + 1]?.offset ?? Infinity;
    const length = texts.length || places.reduce((most, place) => (place < end ? Math.max(most, place - offset) : most), 0);
    return { name, offset, texts, length };
  });
  const faulty = task.faulty.flatMap((at) => task.lines[at]);
  const at = placeNamed(files, view.at) ?? faulty[0];
  const withText = (entry) => {
    const { texts, offset } = fileAt(files, entry.place);
    return { ...entry, text: `${faulty.includes(entry.place) ? "▶ " : ""}${texts[entry.place - offset - 1]?.trim() ?? ""}` };
  };
  const lists = [...new Map(sides.map(({ name, highest, otherwise }) => [name,
    { title: `The first of ${name}`, entries: highest.map(withText), hasSteps: true, otherwise }])).values()];
  drawViewer({
    files, at, lists,
    texts: fileAt(files, at).texts,
    columns: sides,
    home: { place: faulty[0], label: "Back to the fault" },
    marked: new Set(faulty),
    notes: new Map(),
    address: (place) => addressOf({ ...view, at: nameOfPlace(files, place) }),
  });
}
