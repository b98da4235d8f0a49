// Shows one function at a time, the dearest first.
const shown = { func: null, view: null, everyRow: [], layer: "" };

// The plot and the table show what the search and the chosen layer leave.
function showRows() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = makeRows(shown.func, shown.view, words, shown.layer);
  const isNarrowed = words.length > 0 || shown.layer !== "";
  const seconds = rows.reduce((total, row) => total + (row.seconds ?? 0), 0);
  byId("shown").textContent = !isNarrowed ? "" : !rows.length ? "Nothing matches" :
    `${showSeconds(seconds)}, ${showShare(seconds / shown.func.total.seconds || 0)} of the time`;
  byId("layer").hidden = !shown.layer;
  byId("layer").textContent = `In ${shown.layer} \u00d7`;
  marks.clear();
  byId("tip").hidden = true;
  drawPlot(rows, shown.everyRow);
  drawTable(rows, shown.func);
}

function chooseLayer(path) {
  shown.layer = path === shown.layer ? "" : path;
  for (const button of byId("tree").querySelectorAll("button"))
    button.setAttribute("aria-pressed", button.dataset.path === shown.layer);
  showRows();
}

function showFunction(func) {
  const total = func.total, view = views[report.functions.indexOf(func)];
  Object.assign(shown, { func, view, everyRow: makeRows(func, view, [], ""), layer: "" });
  byId("totals").replaceChildren();
  for (const [title, value] of [
    [total.unknown_ops ? "time, at least" : "time", showSeconds(total.seconds)],
    ...("measured_seconds" in total ? [["measured", showSeconds(total.measured_seconds)]] : []),
    ...("before_seconds" in total ? [["unoptimized", showSeconds(total.before_seconds)]] : []),
    ...("baseline_seconds" in total
      ? [[`baseline, on ${report.baseline_target}`, showSeconds(total.baseline_seconds)]] : []),
    ["critical path", showSeconds(total.critical_path_seconds)],
    ["operations", showCount(operations(total))],
    ["read", showBytes(total.bytes_read)],
    ["written", showBytes(total.bytes_written)],
    ["peak live", showBytes(total.peak_live_bytes)],
    ["unknown ops", total.unknown_ops],
  ]) {
    const item = add(byId("totals"), "div", null);
    add(item, "dt", title);
    add(item, "dd", value);
  }
  byId("notes").replaceChildren();
  for (const { name, value, meaning } of func.dynamic_sizes)
    add(byId("notes"), "li", `${name}${value === null ? "" : " = " + value} is ${meaning}`);
  for (const { sizes, least, most, planned, seconds, memory_bound_share } of func.versions ?? []) {
    const range = least === most ? least : most === null ? `${least} or more` : `${least} to ${most}`;
    add(byId("notes"), "li", `${sizes[0]} of ${range} runs a version of its own; at ${planned} it ` +
      `takes ${showSeconds(seconds)}, ${Math.round(100 * memory_bound_share)}% of it memory-bound`);
  }
  for (const note of notes(total)) add(byId("notes"), "li", note);
  byId("advice").replaceChildren();
  for (const sentence of view.advice) add(byId("advice"), "li", sentence);
  drawSweep(func.sweep);
  drawTree(view.layers, total.seconds, chooseLayer);
  showRows();
}

const { name: targetName, threads, estimates } = report.target;
byId("target").textContent = `Target ${targetName}, ${threads} thread${threads > 1 ? "s" : ""}` +
  (estimates ? "; its rates are estimates" : "");
const functions = [...report.functions].sort((a, b) => b.total.seconds - a.total.seconds);
for (const func of functions) add(byId("function"), "option", "@" + func.name);
byId("function").onchange = (event) => showFunction(functions[event.target.selectedIndex]);
byId("search").oninput = () => shown.func && showRows();
byId("layer").onclick = () => chooseLayer("");
if (functions.length) showFunction(functions[0]);
else add(byId("notes"), "li", "The module has no function with a body.");
