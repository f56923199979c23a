// The report's address holds the whole view.
const MENUS = [...document.querySelectorAll("select")];
const FIRST_VIEW = {
  ...data.firstView,
  pairs: "", filter: "", page: "1", task: "", at: "",
  left: data.localizers[0], right: data.localizers[1] ?? data.localizers[0],
  "sort-leaderboard": "", "sort-differences": "", "sort-fault-types": "", "sort-tasks": "",
};

// A value that no menu offers gives way to the first one. A bare name is that of a task.
function currentView() {
  const text = location.hash.slice(1);
  const given = new URLSearchParams(text.includes("=") ? text : `task=${text}`);
  const view = Object.fromEntries(Object.entries(FIRST_VIEW).map(([name, first]) => [name, given.get(name) ?? first]));
  for (const { id, options } of MENUS) {
    if (![...options].some((option) => option.value === view[id])) view[id] = FIRST_VIEW[id];
  }
  return view;
}

function addressOf(view) {
  const given = new URLSearchParams(Object.entries(view).filter(([name, value]) => value !== FIRST_VIEW[name]));
  return `#${given}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}
