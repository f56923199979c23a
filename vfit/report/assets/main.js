// Draws the view that the address names, and changes the address when a control changes.
const taskIndex = part("index").then((tasks) => new Map(tasks.map(([name, batch, groups]) => [name, { batch, groups }])));
let drawnTask = null;
let drawnAt = null;
let latestDraw = 0;

// Typing replaces the history's entry, so that Back does not undo it letter by letter.
const change = (values, method) => go(addressOf({ ...currentView(), ...values }), method);

async function draw(returningTo) {
  const thisDraw = ++latestDraw;
  const view = currentView();
  document.body.ariaBusy = true;
  drawControls(view);
  const [index, table] = await Promise.all([taskIndex, part(`tasks ${view.level} ${view.ties}`)]);
  const entry = index.get(view.task);
  const content = await part(entry ? `details ${entry.batch}` : `overview ${view.group} ${view.level} ${view.mean}`);
  if (thisDraw !== latestDraw) return;

  const focused = document.activeElement.id;
  $("task").hidden = !entry;
  for (const id of ["overview", "group-control", "mean-control", "metric-control"]) $(id).hidden = Boolean(entry);
  document.body.classList.toggle("of-task", Boolean(entry));
  if (view.task !== drawnTask) shownPlace = null;
  const isOtherAddress = view.at !== drawnAt || (focused === "home" && !returningTo);
  if (isOtherAddress) shownPlace = null;
  if (entry) {
    drawTask(view, content, table.rows.find(([name]) => name === view.task)?.slice(2));
  } else {
    const rows = table.rows.filter(([name]) => index.get(name).groups.includes(view.group));
    drawOverview(view, content[view.ties], { ...table, rows });
    if (view.task) $("conclusion").textContent = `This report has no task named ${view.task}.`;
  }
  if (!returnFocus(returningTo)) moveFocus(entry ? view.task : "", focused, isOtherAddress);
  [drawnTask, drawnAt] = [entry ? view.task : "", view.at];
  document.body.ariaBusy = false;
}

function drawControls(view) {
  for (const menu of MENUS) {
    menu.value = view[menu.id];
    $(`${menu.id}-hint`)?.replaceChildren(menu.selectedOptions[0].title);
  }
  if ($("filter").value !== view.filter) $("filter").value = view.filter;
}

// Drawing replaces buttons and links, so their successors get the focus.
function moveFocus(task, focused, hasJumped) {
  if (task && task === drawnTask && hasJumped) {
    followJump();
  } else if (task === drawnTask) {
    const successor = $(focused)?.disabled ? $("tasks").parentElement : $(focused);
    successor?.focus({ preventScroll: true });
  } else if (task) {
    $("task-heading").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (drawnTask) {
    const link = $(`open ${drawnTask}`) ?? $("filter");
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "center" });
  }
}

for (const menu of MENUS) {
  const changesTasks = ["group", "level"].includes(menu.id);
  menu.onchange = () => change({ [menu.id]: menu.value, ...(changesTasks && { page: "1" }) });
}
$("filter").oninput = () => change({ filter: $("filter").value, page: "1" }, "replaceState");

// What gets the focus scrolls to below the controls, where those stay in view.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--controls", `${$("controls").offsetHeight}px`);
}).observe($("controls"));

// The plots are drawn for the page's width.
let drawnWidth = document.body.clientWidth;
window.onresize = () => {
  if (drawnWidth !== (drawnWidth = document.body.clientWidth) && !drawnTask) draw();
};
draw();
