// Moves between the views of a page. The address is a page's only state, and the page's `draw` shows it.

// The entry that is left notes what had the focus, so that Back can return it there.
function go(address, method = "pushState") {
  history.replaceState({ focus: document.activeElement.id }, "");
  history[method](null, "", address);
  draw();
}

// Gives whether the element is there to take the focus.
function returnFocus(id) {
  const target = id && $(id);
  if (!target?.offsetParent) return false;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
  return document.activeElement === target;
}

history.scrollRestoration = "manual";
window.onpopstate = (event) => draw(event.state?.focus);
document.onclick = (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.focus({ preventScroll: true });
  go(link.getAttribute("href"));
};
