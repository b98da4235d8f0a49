// Shows one function at a time, the dearest first.
function showFunction(func) {
  const total = func.total;
  marks.clear();
  byId("totals").replaceChildren();
  for (const [title, value] of [
    [total.unknown_ops ? "time, at least" : "time", showSeconds(total.seconds)],
    ...("measured_seconds" in total ? [["measured", showSeconds(total.measured_seconds)]] : []),
    ...("before_seconds" in total ? [["unoptimized", showSeconds(total.before_seconds)]] : []),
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
  drawPlot(func);
  drawTable(func);
}

const { name: targetName, threads, estimates } = report.target;
byId("target").textContent = `Target ${targetName}, ${threads} thread${threads > 1 ? "s" : ""}` +
  (estimates ? "; its rates are estimates" : "");
const functions = [...report.functions].sort((a, b) => b.total.seconds - a.total.seconds);
for (const func of functions) add(byId("function"), "option", "@" + func.name);
byId("function").onchange = (event) => showFunction(functions[event.target.selectedIndex]);
if (functions.length) showFunction(functions[0]);
else add(byId("notes"), "li", "The module has no function with a body.");
