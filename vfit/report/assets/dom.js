// What the other scripts share. All text goes into the page as text nodes, never as markup.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const unpacked = new Map();

// A part of the page, as templates.py has packed it.
function part(name) {
  if (!unpacked.has(name)) {
    const bytes = Uint8Array.from(atob($(`part ${name}`).textContent), (each) => each.charCodeAt(0));
    unpacked.set(name, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json());
  }
  return unpacked.get(name);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// There may be more children than a call takes arguments.
function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

// Each format is a label, a suffix, and a function that gives the file's text.
function offerToSave(parent, name, what, formats) {
  const buttons = formats.map(([label, suffix, write]) => {
    const onclick = () => {
      const href = URL.createObjectURL(new Blob([write()]));
      element("a", { href, download: `${name}.${suffix}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    const ariaLabel = `Save the ${what} ${name} as ${label}`;
    return element("button", { id: `save-${name}-${suffix}`, onclick, ariaLabel }, label);
  });
  fill(parent, [`Save this ${what} as`, ...buttons.flatMap((button) => [" ", button])]);
}
