// The source viewer of both pages: one file at a time, beside the rankings and a list of the files.
// A line is known by its place, which is its file's offset plus its number.
const LONGEST_FILE = 1500; // a longer one starts with only the lines near the chosen one
const NEAR = 300;
let shownPlace = null;
let unfolded = new Set();

const fileAt = (files, place) => files.findLast((file) => file.offset < place) ?? files[0];
const nameOfPlace = (files, place) => `${fileAt(files, place).name}:${place - fileAt(files, place).offset}`;

// The place of `path:line`, or nothing if the files have no such line.
function placeNamed(files, name) {
  const [, path, line] = /^(.*):(\d+)$/s.exec(name) ?? [];
  const file = files.find((each) => each.name === path);
  return file && line >= 1 && line <= file.length ? file.offset + Number(line) : undefined;
}

// The model has:
//   files      the name, offset and length of each
//   at, texts  the chosen place, and the lines of its file
//   columns    a name and a Map for each ranking. The Map gives a place its rank, score and heat
//   lists      a title and entries for each. An entry has a place, a rank, and perhaps a text and a reason
//   home       the place and the label of the way back
//   marked     a Set of the places that get a ▶
//   notes      a Map from places to what stands below their lines
//   address    gives the address of a place
// Gives whether it has moved to another line.
function drawViewer(model) {
  const { files, at, columns, lists } = model;
  const file = fileAt(files, at);
  const hasMoved = at !== shownPlace;
  const anchor = hasMoved ? null : topRow();
  if (hasMoved) unfolded = new Set();
  $("file-name").textContent = file.name;
  drawSteps(model);
  fill($("source-head"), [element("tr", {}, element("th", { className: "number" }, "Line"),
    ...columns.map(({ name }) => element("th", { className: "standing" }, element("div", {}, name),
      element("span", {}, "Rank"), " ", element("span", {}, "Score"))), element("th", {}))]);
  fill($("source"), sourceRows(model, file));
  fill($("rankings"), lists.flatMap((list, number) => rankingList(model, list, number)));
  drawFiles(model, file);
  shownPlace = at;
  const region = $("source-region");
  const kept = anchor && $(anchor.id);
  region.scrollTop = kept ? kept.offsetTop - anchor.top : ($(`at ${at}`)?.offsetTop ?? 0) - region.clientHeight / 3;
  return hasMoved;
}

// A step keeps the focus, so that it can be repeated. Any other jump takes it to the line.
function followJump() {
  const trigger = document.activeElement;
  if (!(trigger.closest("#steps") && trigger.href)) ($(`at ${shownPlace}`) ?? $("source-region")).focus({ preventScroll: true });
  $("source-pane").scrollIntoView({ block: "nearest" });
}

function topRow() {
  const { scrollTop } = $("source-region");
  const row = [...$("source").rows].find((each) => each.id && each.offsetTop >= scrollTop);
  return row && { id: row.id, top: row.offsetTop - scrollTop };
}

// The steps go through the first list that has the line. From any other line, Next leads to the first entry.
function drawSteps({ at, lists, home, address }) {
  const isAt = (entry) => entry.place === at;
  const { entries = [] } = lists.find((list) => list.hasSteps && list.entries.some(isAt)) ?? lists.find((list) => list.hasSteps) ?? {};
  const position = entries.findIndex(isAt);
  const targets = { "previous-line": entries[position - 1]?.place, "next-line": entries[position + 1]?.place, home: home.place };
  for (const [id, place] of Object.entries(targets)) {
    if (place) $(id).href = address(place);
    else $(id).removeAttribute("href");
  }
  $("home").textContent = home.label;
  $("position").textContent = position < 0 ? "" : `${position + 1} of ${entries.length}`;
}

function sourceRows(model, file) {
  const chosen = model.at - file.offset;
  const isLong = file.length > LONGEST_FILE;
  const first = isLong && !unfolded.has("above") ? Math.max(chosen - NEAR, 1) : 1;
  const last = isLong && !unfolded.has("below") ? Math.min(chosen + NEAR, file.length) : file.length;
  const wide = (className, ...content) => element("tr", { className },
    element("td", { className: "number" }), element("td", { colSpan: model.columns.length + 1 }, ...content));
  const fold = (side, from, to) => {
    const onclick = () => {
      unfolded.add(side);
      drawViewer(model);
      $(`at ${file.offset + (side === "above" ? to : from)}`).focus();
    };
    return from > to ? [] : [wide("fold", element("button", { onclick }, `Show the lines ${from} to ${to}`))];
  };
  const rows = [];
  for (let line = first; line <= last; line++) {
    rows.push(sourceRow(model, file.offset + line, line));
    if (model.notes.has(file.offset + line)) rows.push(wide("reasons", ...model.notes.get(file.offset + line)()));
  }
  return [...fold("above", 1, first - 1), ...rows, ...fold("below", last + 1, file.length)];
}

function sourceRow({ at, texts, columns, marked, address }, place, line) {
  const link = element("a", { href: address(place), tabIndex: place === at ? 0 : -1 }, `${marked.has(place) ? "▶ " : ""}${line}`);
  const standings = columns.map(({ lines }) => {
    const { rank = "", score = "", heat = 0 } = lines.get(place) ?? {};
    const style = heat ? `background: rgb(235 70 40 / ${(0.6 * heat).toFixed(3)})` : "";
    return element("td", { className: "standing", style }, element("span", {}, rank), " ", element("span", {}, score));
  });
  const className = [marked.has(place) && "marked", place === at && "chosen"].filter(Boolean).join(" ");
  return element("tr", { id: `at ${place}`, className, tabIndex: -1 },
    element("td", { className: "number" }, link), ...standings, element("td", { className: "code" }, texts[line - 1]?.trimEnd() ?? ""));
}

function rankingList({ files, at, address }, { title, entries, otherwise }, number) {
  const items = entries.map(({ place, rank, label, text, reason }) => {
    const link = element("a", { id: `entry ${number} ${place}`, href: address(place) }, label ?? nameOfPlace(files, place));
    if (place === at) link.ariaCurrent = "location";
    return element("li", {}, element("b", {}, rank), element("div", {}, link,
      ...(text ? [element("code", {}, text)] : []), ...(reason ? [element("small", {}, reason)] : [])));
  });
  const content = items.length ? element("ol", { id: `list ${number}` }, ...items) : element("p", { className: "note" }, otherwise);
  return [element("h3", {}, title), content];
}

// A file's link leads to its best line. The files without a ranked or marked line stay folded.
function drawFiles({ files, columns, marked, address }, shown) {
  const best = new Map([...marked].reverse().map((place) => [fileAt(files, place), { place, heat: 0 }]));
  const byOffset = new Map(files.map((file) => [file.offset, file]));
  const size = files[1]?.offset ?? Infinity;
  for (const { lines } of columns) {
    for (const [place, { heat }] of lines) {
      const file = byOffset.get(place - (place % size));
      if (heat > (best.get(file)?.heat ?? 0)) best.set(file, { place, heat });
    }
  }
  const item = (file) => {
    const link = element("a", { id: `file ${file.name}`, href: address(best.get(file)?.place ?? file.offset + 1) }, file.name);
    if (file === shown) link.ariaCurrent = "location";
    return element("li", {}, link);
  };
  const others = files.filter((file) => !best.has(file));
  $("files").hidden = files.length < 2;
  fill($("ranked-files"), [...best.keys()].sort((a, b) => best.get(b).heat - best.get(a).heat).map(item));
  fill($("other-files"), others.map(item));
  $("folded").hidden = !others.length;
  $("folded-count").textContent = others.length === 1 ? "1 file" : `${others.length} files`;
}

// A unified diff, in which the words that differ between a removed and an added line are marked.
// `kinds` has the class of the lines that start with - and with +.
function diffLines(lines, kinds) {
  const words = (line) => line.slice(1).match(/\w+|\s+|./gu) ?? [];
  const partners = new Map();
  for (const run of lines.map((line) => (line[0] in kinds ? line[0] : " ")).join("").matchAll(/(-+)(\++)/g)) {
    for (let at = 0; at < Math.min(run[1].length, run[2].length); at++) {
      partners.set(run.index + at, run.index + run[1].length + at).set(run.index + run[1].length + at, run.index + at);
    }
  }
  return lines.map((line, at) => {
    if (!partners.has(at)) return element("span", { className: kinds[line[0]] ?? "" }, line);
    const [own, other] = [words(line), words(lines[partners.get(at)])];
    let [head, tail] = [0, 0];
    while (head < Math.min(own.length, other.length) && own[head] === other[head]) head++;
    while (head + tail < Math.min(own.length, other.length) && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
    const [start, middle, end] = [own.slice(0, head), own.slice(head, own.length - tail), own.slice(own.length - tail)];
    return element("span", { className: kinds[line[0]] }, line[0] + start.join(""), element("mark", {}, middle.join("")), end.join(""));
  });
}
