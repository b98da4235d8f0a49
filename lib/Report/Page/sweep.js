// Time against a dynamic size, as a log-log plot and a table.
function drawSweepPlot(points) {
  const figure = add(byId("sweep"), "figure", null);
  const svg = figure.appendChild(byId("plot").cloneNode());
  svg.id = "sweep-plot";
  svg.setAttribute("viewBox", "0 0 640 230");
  svg.setAttribute("aria-label", "Time against size");
  const { left, right } = FRAME, top = 14, bottom = 200;
  const x = logAxis(points.map((point) => point.size), left, right - 15);
  const y = logAxis(points.map((point) => point.seconds), bottom, top);
  for (const tick of y.ticks) {
    add(svg, "path", null, { class: "grid", d: `M${left} ${y.at(tick)}H${right}` });
    add(svg, "text", showSeconds(tick), { x: left - 8, y: y.at(tick) + 4, "text-anchor": "end" });
  }
  for (const tick of x.ticks)
    add(svg, "text", showCount(tick), { x: x.at(tick), y: bottom + 20, "text-anchor": "middle" });
  add(svg, "path", null, { class: "measured",
    d: "M" + points.map(({ size, seconds }) => `${x.at(size)} ${y.at(seconds)}`).join("L") });
  for (const { size, seconds, memory_bound_share: share } of points)
    add(svg, "circle", null, { cx: x.at(size), cy: y.at(seconds), r: 5,
      fill: share > 0.5 ? COLOURS.DRAM : COLOURS.compute });
  add(figure, "figcaption", "Time against the dynamic size. At an orange dot most of it is " +
    "memory-bound, and at a blue one compute-bound.");
}

function drawSweep(sweep) {
  byId("sweep").replaceChildren();
  if (!sweep) return;
  const points = sweep.filter(({ size, seconds }) => size > 0 && seconds > 0);
  if (points.length) drawSweepPlot(points.sort((a, b) => a.size - b.size));
  const table = add(byId("sweep"), "table", null);
  const addLine = (tag, cells) => {
    const line = add(table, "tr", null);
    for (const cell of cells) add(line, tag, cell, { class: "number" });
  };
  addLine("th", ["Size", "Time", "Per item", "Memory-bound"]);
  for (const { size, seconds, memory_bound_share: share, unknown_ops: unknown } of sweep)
    addLine("td", [size, (unknown ? "at least " : "") + showSeconds(seconds),
      size ? showSeconds(seconds / size) : "", showShare(share)]);
}
