// The two kinds of plot. Each gives a Drawing of any width, so that its text stays legible on a phone.
const COLOURS = ["#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd", "#8c564b", "#e377c2", "#7f7f7f", "#bcbd22", "#17becf"];
const DASHES = [[], [6, 4], [1, 4]];
const GRID = "#dfe3e8";
const ROW_HEIGHT = 20;
const SAVED_WIDTH = 600;

// Round numbers that span the range, at most about `most` of them.
function ticksFor(low, high, most) {
  const rough = (high - low || 1) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((each) => each * power >= rough);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first + 1, 2);
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(10)));
}

const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low)) * (to - from);

function shortened(text, room) {
  let kept = text.length;
  while (kept > 1 && widthOf(text.slice(0, kept)) > room) kept--;
  return kept < text.length ? `${text.slice(0, Math.max(kept - 2, 1))}...` : text;
}

// Each row is a label and an estimate. Where the labels leave too little room, each stands above its bar.
function intervalPlot(rows, heading, width) {
  const widest = Math.max(...rows.map(([label]) => widthOf(label))) + 14;
  const isStacked = widest > 0.5 * width;
  const [left, height] = isStacked ? [20, 1.7 * ROW_HEIGHT] : [widest, ROW_HEIGHT];
  const bottom = rows.length * height + 4;
  const drawing = new Drawing(width, bottom + 40);
  const values = rows.flatMap(([, estimate]) => estimate.map(Number));
  const ticks = ticksFor(Math.min(0, ...values), Math.max(0, ...values), Math.max((width - left) / 70, 2));
  const x = scale(ticks[0], ticks.at(-1), left, width - 16);
  for (const tick of ticks) {
    drawing.line([[x(tick), 2], [x(tick), bottom]], tick ? GRID : "#1c2430");
    drawing.text(x(tick), bottom + 10, String(tick), 0.5);
  }
  drawing.text(width - 4, bottom + 28, heading, 1);
  rows.forEach(([label, [value, low, high]], at) => {
    const y = (at + 1) * height - ROW_HEIGHT / 2 + 2;
    if (isStacked) drawing.text(2, y - 14, shortened(label, width - 4));
    else drawing.text(left - 10, y, label, 1);
    if (low) drawing.line([[x(low), y], [x(high), y]], COLOURS[0], 2);
    drawing.line([[x(value), y], [x(value), y]], COLOURS[0], 8);
  });
  return drawing;
}

// Each curve is a localizer and its Top-N from N = 1. A localizer has the same style in every view.
function curvePlot(curves, width) {
  const [left, top, bottom] = [44, 28, 240];
  const keyWidth = Math.min(Math.max(...curves.map(([label]) => widthOf(label))) + 44, width);
  const perRow = Math.floor(width / keyWidth);
  const drawing = new Drawing(width, bottom + 44 + Math.ceil(curves.length / perRow) * ROW_HEIGHT);
  const x = scale(1, curves[0][1].length, left, width - 12);
  const y = scale(0, 100, bottom, top);
  for (const share of [0, 20, 40, 60, 80, 100]) {
    drawing.line([[left, y(share)], [width - 12, y(share)]], GRID);
    drawing.text(left - 6, y(share), `${share}%`, 1);
  }
  for (const n of [1, 3, 5, 10, 15, 20]) {
    drawing.line([[x(n), top], [x(n), bottom]], GRID);
    drawing.text(x(n), bottom + 12, String(n), 0.5);
  }
  drawing.text((left + width) / 2, bottom + 28, "N, the length of the list", 0.5);
  drawing.text(2, 8, "Top-N: the share of tasks with a hit");
  curves.forEach(([label, shares], at) => {
    const own = data.localizers.indexOf(label);
    const style = [COLOURS[own % COLOURS.length], 2, DASHES[own % DASHES.length]];
    const [keyX, keyY] = [(at % perRow) * keyWidth + 2, bottom + 50 + Math.floor(at / perRow) * ROW_HEIGHT];
    drawing.line(shares.map((share, index) => [x(index + 1), y(share)]), ...style);
    drawing.line([[keyX, keyY], [keyX + 26, keyY]], ...style);
    drawing.text(keyX + 32, keyY, shortened(label, keyWidth - 36));
  });
  return drawing;
}

// A saved plot says which tasks and rules it shows.
function captioned(drawing, caption) {
  const lines = [""];
  for (const word of caption.split(" ")) {
    if (widthOf(lines.at(-1) + word, 9) > drawing.width - 8) lines.push("");
    lines.push(`${lines.pop()}${word} `);
  }
  lines.forEach((line, at) => drawing.text(4, drawing.height + 6 + 12 * at, line.trim(), 0, 9));
  drawing.height += 12 * lines.length + 4;
  return drawing;
}

function drawPlot(name, isEmpty, plot, about) {
  const figure = $(`${name}-plot`);
  const [caption, area, save] = figure.children;
  if ((figure.hidden = isEmpty)) return;
  const shown = plot(area.clientWidth).svg();
  shown.ariaLabel = caption.textContent;
  area.replaceChildren(shown);
  const saved = () => captioned(plot(SAVED_WIDTH), about);
  offerToSave(save, name, "plot", [
    ["SVG", "svg", () => new XMLSerializer().serializeToString(saved().svg())],
    ["PDF", "pdf", () => saved().pdf()],
  ]);
}
