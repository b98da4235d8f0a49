// The sortable table. A column sorts by `value`, which `show` turns into text.
const COLUMNS = [
  { title: "Time", value: (op) => op.total_seconds, show: showSeconds },
  { title: "Op", value: label },
  { title: "Shape", value: (op) => op.shape },
  { title: "Ops", value: operations, show: showCount },
  { title: "Bytes", value: bytes, show: showBytes },
  { title: "Ops/byte", value: (op) => op.intensity, show: showCount },
  { title: "Bound", value: limit },
  { title: "Lever, at most", value: lever },
  { title: "Runs", value: (op) => op.executions, show: showCount },
  { title: "Location", value: (op) => op.loc },
  { title: "Notes", value: (op) => notes(op).join("; ") },
];
// A before-and-after report has these for each kernel, with the ops that are fused into it.
const gain = (op) => (op.after_seconds ? op.before_seconds / op.after_seconds : null);
const optional = (show) => (value) => (value === null ? "" : show(value));
const seconds = (title, key) =>
  ({ title, value: (op) => op[key] ?? null, show: optional(showSeconds) });
const anyTotal = (key) => report.functions.some((func) => key in func.total);
if (anyTotal("before_seconds"))
  COLUMNS.splice(1, 0, seconds("Before", "before_seconds"), seconds("After", "after_seconds"),
    { title: "Gain", value: gain, show: optional((value) => scaled(value, ["x"])) },
    ...(anyTotal("measured_seconds") ? [seconds("Measured", "measured_seconds")] : []));
// Browsers lay out this many rows at once without a pause.
const FIRST_ROWS = 1000;
const collator = new Intl.Collator("en", { numeric: true });

function drawTable(func, sorted = COLUMNS[0], descending = true, count = FIRST_ROWS) {
  byId("head").replaceChildren();
  for (const column of COLUMNS) {
    const cell = add(byId("head"), "th", null, { class: column.show ? "number" : "" });
    if (column === sorted) cell.setAttribute("aria-sort", descending ? "descending" : "ascending");
    add(cell, "button", column.title).addEventListener("click", () =>
      drawTable(func, column, column === sorted ? !descending : Boolean(column.show), count));
  }
  const compare = sorted.show ? (a, b) => (a ?? -1) - (b ?? -1) : collator.compare;
  const ops = [...func.ops].sort(
    (a, b) => compare(sorted.value(a), sorted.value(b)) * (descending ? -1 : 1));
  byId("rows").replaceChildren();
  for (const op of ops.slice(0, count)) {
    const row = add(byId("rows"), "tr", null);
    for (const { value, show } of COLUMNS)
      add(row, "td", show ? show(value(op)) : value(op), show ? { class: "number" } : {});
    link(op, "row", row);
  }
  const more = byId("more");
  more.hidden = ops.length <= count;
  more.textContent = `Show all ${ops.length} ops`;
  more.onclick = () => drawTable(func, sorted, descending, ops.length);
}
