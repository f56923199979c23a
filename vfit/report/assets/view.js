// The view of one ranking, as view.py has packed it. Its address is that of a line, as in #src/a.c:12.
const { files } = data;
const address = (place) => `#${encodeURI(nameOfPlace(files, place)).replaceAll("#", "%23")}`;
const standings = part("ranking").then(({ ties, places }) => new Map(places.map(([place, tie]) => [place, ties[tie]])));
const firstPlace = data.lines[0]?.place;
let latestDraw = 0;
let isDrawn = false;

function placeInAddress() {
  try {
    return placeNamed(files, decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined; // a stray % names no line
  }
}

function reasonNodes({ text, hunk }) {
  const lines = hunk.trimEnd().split("\n").slice(1);
  const diff = hunk ? [element("pre", { className: "diff" }, ...diffLines(lines, { "-": "wrong", "+": "correct" }))] : [];
  return [element("p", {}, text), ...diff];
}

function drawFindings() {
  const link = (id, place) => element("a", { id, href: address(place) }, nameOfPlace(files, place));
  const [best] = data.lines;
  const tie = best?.rank.includes("-") ? ` shares the ranks ${best.rank}` : "";
  fill($("best"), !best ? [element("p", {}, "No line is suspicious.")] : [
    element("p", {}, link("best-link", best.place), tie),
    element("pre", {}, best.text),
    element("p", { className: "note" }, best.reasons.filter(({ hunk }) => !hunk).slice(0, 2).map(({ text }) => text).join(" ")),
  ]);
  const { place, reason } = data.mending ?? {};
  fill($("mending"), !place ? [element("p", {}, data.hasProbes ? "No small change to the first lines does." : "None was tried.")] : [
    element("p", {}, link("mending-link", place)), ...reasonNodes(reason).reverse(),
  ]);
}

async function draw(returningTo) {
  const thisDraw = ++latestDraw;
  document.body.ariaBusy = true;
  const named = placeInAddress();
  const at = named ?? firstPlace ?? 1;
  const [lines, texts] = await Promise.all([standings, part(`file ${files.indexOf(fileAt(files, at))}`)]);
  if (thisDraw !== latestDraw) return;
  const explained = [...data.changed, ...data.lines];
  const entries = (rows) => rows.map((row) => ({ ...row, reason: row.reasons[0]?.text }));
  drawViewer({
    files, at, texts, address,
    columns: [{ name: "", lines }],
    lists: [
      ...(data.changed.length ? [{ title: data.changedTitle, entries: entries(data.changed) }] : []),
      { title: "Lines", entries: entries(data.lines), hasSteps: true, otherwise: "The ranking is empty." },
      ...(data.functions.length ? [{ title: "Functions", entries: data.functions }] : []),
    ],
    home: { place: firstPlace, label: "Back to the best line" },
    marked: new Set(data.changed.map(({ place }) => place)),
    notes: new Map(explained.map(({ place, reasons }) => [place, () => reasons.flatMap(reasonNodes)])),
  });
  if (!returnFocus(returningTo) && (named || isDrawn)) followJump();
  isDrawn = true;
  document.body.ariaBusy = false;
}

drawFindings();
draw();
