// A drawing is a size with lines and texts. This shows it as SVG, and writes it as PDF.
const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size = 12) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

class Drawing {
  lines = [];
  texts = [];

  constructor(width, height) {
    Object.assign(this, { width, height });
  }

  // Lines have round ends, so one without length is a dot.
  line(points, colour, width = 1, dashes = []) {
    this.lines.push({ points: points.map((point) => point.map((each) => each.toFixed(1))), colour, width, dashes });
  }

  // `anchor` is the share of the text that lies to the left of x.
  text(x, y, text, anchor = 0, size = 12) {
    this.texts.push({ x, y: y + size / 3, text, anchor, size });
  }

  svg() {
    const node = (tag, attributes, ...children) => {
      const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
      for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
      return fill(made, children);
    };
    const { width, height } = this;
    return node(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "stroke-linecap": "round", role: "img" },
      ...this.lines.map(({ points, colour, width, dashes }) => node("polyline", {
        points: points.join(" "), fill: "none", stroke: colour, "stroke-width": width, "stroke-dasharray": dashes.join(" ") || "none",
      })),
      ...this.texts.map(({ x, y, text, anchor, size }) => node("text", {
        x: x.toFixed(1), y: y.toFixed(1), "font-size": size, "text-anchor": ["start", "middle", "end"][2 * anchor],
      }, text)),
    );
  }

  // It uses Helvetica, which every reader has. A character beyond Latin-1 is written as its code point.
  pdf() {
    const rgb = (colour) => colour.match(/\w\w/g).map((each) => (parseInt(each, 16) / 255).toFixed(3)).join(" ");
    const latin = (text) => text.replace(/[^ -~\xa0-\xff]/gu, (each) => `U+${each.codePointAt(0).toString(16).toUpperCase()}`);
    const quoted = (text) => text.replace(/[^ -~]|[\\()]/g, (each) => `\\${each.charCodeAt(0).toString(8).padStart(3, "0")}`);
    const content = [
      `1 0 0 -1 0 ${this.height} cm 1 J 1 j`,
      ...this.lines.map(({ points, colour, width, dashes }) =>
        `${rgb(colour)} RG ${width} w [${dashes.join(" ")}] 0 d ${points.map(([x, y], at) => `${x} ${y} ${at ? "l" : "m"}`).join(" ")} S`),
      ...this.texts.map(({ x, y, text, anchor, size }) =>
        `BT /F ${size} Tf 1 0 0 -1 ${(x - anchor * widthOf(latin(text), size)).toFixed(1)} ${y.toFixed(1)} Tm (${quoted(latin(text))}) Tj ET`),
    ].join("\n");
    const objects = [
      "<< /Type /Catalog /Pages 2 0 R >>",
      "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${this.width} ${this.height}] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ];
    let file = "%PDF-1.4\n";
    let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
    objects.forEach((object, at) => {
      index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
      file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    });
    return `${file}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  }
}
