// The sortable table. A column sorts by `value`, which `show` turns into text; `draw` adds to it.
const optional = (show) => (value) => (value === null ? "" : show(value));
const timeColumn = (title, key) => ({ title, value: (row) => row[key], show: optional(showSeconds) });
const gainColumn = (title, before, after) => ({ title, show: optional(showGain),
  value: (row) => (row[before] !== null && row[after] ? row[before] / row[after] : null) });

function drawFused(cell, row) {
  const working = row.fused.filter((op) => op.total_seconds > 0);
  if (working.length) add(cell, "small", "+ " + working.map((op) => op.body ?? label(op)).join(", "));
}

function drawParts(cell, row) {
  const bar = add(cell, "div", null, { class: "parts" });
  for (const [name, seconds] of partsOf(row))
    Object.assign(add(bar, "span", null).style,
      { flexGrow: (100 * seconds) / row.roof.seconds, background: COLOURS[name] });
}

const COLUMNS = [
  { title: "Time", value: (row) => row.seconds, show: showSeconds },
  { title: "Op", value: (row) => label(row.op), draw: drawFused },
  { title: "Name", value: (row) => row.name, isFor: (func) => func.ops.some((op) => op.name) },
  { title: "Count", value: (row) => row.kernels.length, show: showCount },
  ...[timeColumn("Baseline", "baseline"), gainColumn("Change", "baseline", "seconds")]
    .map((column) => ({ ...column, isFor: (func) => "baseline_seconds" in func.total })),
  ...[timeColumn("Before", "before"), timeColumn("After", "after"), gainColumn("Gain", "before", "after")]
    .map((column) => ({ ...column, isFor: (func) => "before_seconds" in func.total })),
  { ...timeColumn("Measured", "measured"), isFor: (func) => "measured_seconds" in func.total,
    draw: (cell, row) => row.isFarOff && add(cell, "span", " !", { class: "far-off" }) },
  { title: "Bound", value: (row) => limit(row.op) },
  { title: "Roof", value: (row) => row.roof?.share ?? null, show: optional(showShare) },
  { title: "Made of", value: () => "", draw: drawParts },
  { title: "Shape", value: (row) => row.op.shape },
  { title: "Ops", value: (row) => operations(row.op), show: showCount },
  { title: "Bytes", value: (row) => row.roof?.bytes ?? bytes(row.op), show: showBytes },
  { title: "Location", value: (row) => row.op.loc.replace(/^.*\//, "") },
];
// Browsers lay out this many rows at once without a pause.
const FIRST_ROWS = 500;
const collator = new Intl.Collator("en", { numeric: true });
const order = { column: COLUMNS[0], isDescending: true };

// A click opens the row's details underneath, with each of its kernels.
function toggleDetails(line, row) {
  if (line.nextSibling?.className === "details") return line.nextSibling.remove();
  const members = row.kernels.length > 1 && row.name
    ? [row.kernels.map(({ name, seconds }) => `${name} ${showSeconds(seconds)}`).join(", ")] : [];
  const details = add(line.parentNode, "tr", null, { class: "details" });
  add(details, "td", [...describe(row).slice(1), ...members].join("\n"), { colspan: line.cells.length });
  line.after(details);
}

function drawTable(rows, func, count = FIRST_ROWS) {
  const columns = COLUMNS.filter((column) => column.isFor?.(func) ?? true);
  byId("head").replaceChildren();
  for (const column of columns) {
    const cell = add(byId("head"), "th", null, { class: column.show ? "number" : "" });
    const isSorted = column === order.column;
    if (isSorted) cell.setAttribute("aria-sort", order.isDescending ? "descending" : "ascending");
    add(cell, "button", column.title).addEventListener("click", () => {
      Object.assign(order, { column, isDescending: isSorted ? !order.isDescending : Boolean(column.show) });
      drawTable(rows, func, count);
    });
  }
  const { value, show } = order.column;
  const compare = show ? (a, b) => (a ?? -1) - (b ?? -1) : collator.compare;
  const sorted = [...rows].sort((a, b) => compare(value(a), value(b)) * (order.isDescending ? -1 : 1));
  byId("rows").replaceChildren();
  for (const row of sorted.slice(0, count)) {
    const line = add(byId("rows"), "tr", null);
    for (const column of columns) {
      const text = column.show ? column.show(column.value(row)) : column.value(row);
      const cell = add(line, "td", text, { class: column.show ? "number" : "text" });
      column.draw?.(cell, row);
    }
    line.addEventListener("click", () => toggleDetails(line, row));
    link(row, "line", line);
  }
  const more = byId("more");
  more.hidden = rows.length <= count;
  more.textContent = `Show all ${rows.length} rows`;
  more.onclick = () => drawTable(rows, func, rows.length);
}
