// The log-log plot: a roof for each level, and a dot for each op.
const FRAME = { left: 62, right: 625, top: 30, bottom: 430 };
const gigaOps = (op) => operations(op) / op.seconds / 1e9;
const measuredGigaOps = (op) => (gigaOps(op) * op.after_seconds) / op.measured_seconds;

// An axis over whole decades that covers `values`.
function logAxis(values, from, to) {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(low + 1, Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b)))));
  const ticks = [];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 8))
    ticks.push(Number("1e" + power));
  const at = (value) => from + ((to - from) * (Math.log10(value) - low)) / (high - low);
  return { at, ticks, min: 10 ** low, max: 10 ** high };
}

function drawAxes(svg, x, y) {
  const { left, right, top, bottom } = FRAME;
  const name = (tick) => (tick >= 1000 ? showCount(tick) : tick);
  for (const tick of x.ticks) {
    add(svg, "path", null, { class: "grid", d: `M${x.at(tick)} ${top}V${bottom}` });
    add(svg, "text", name(tick), { x: x.at(tick), y: bottom + 18, "text-anchor": "middle" });
  }
  for (const tick of y.ticks) {
    add(svg, "path", null, { class: "grid", d: `M${left} ${y.at(tick)}H${right}` });
    add(svg, "text", name(tick), { x: left - 6, y: y.at(tick) + 4, "text-anchor": "end" });
  }
  const title = (text, transform) => add(svg, "text", text, { transform, "text-anchor": "middle" });
  title("operations per byte", `translate(${(left + right) / 2} ${bottom + 42})`);
  title("predicted G operations per second", `translate(14 ${(top + bottom) / 2}) rotate(-90)`);
}

function drawRoofs(svg, x, y) {
  const { levels, peak_gflops: peak, peak_gflops_by_type: peaks } = report.target;
  const highest = Math.max(...Object.values(peaks));
  let legendX = FRAME.left;
  for (const { name, bandwidth_gbs: rate } of levels) {
    const start = Math.max(x.min, y.min / rate), knee = highest / rate;
    add(svg, "path", null, { class: "roof level", stroke: COLOURS[name],
      d: `M${x.at(start)} ${y.at(start * rate)}L${x.at(knee)} ${y.at(highest)}` });
    add(svg, "text", `${name} ${showBytes(rate * 1e9)}/s`, { x: legendX, y: 18 })
      .style.fill = COLOURS[name];
    legendX += (FRAME.right - FRAME.left) / Math.max(4, levels.length);
  }
  const fastest = Math.max(...levels.map((level) => level.bandwidth_gbs));
  for (const rate of new Set([peak, highest])) {
    const type = rate === peak ? "f32" : Object.keys(peaks).find((key) => peaks[key] === rate);
    add(svg, "path", null, { class: "roof", stroke: COLOURS.compute,
      d: `M${x.at(rate / fastest)} ${y.at(rate)}H${FRAME.right}` });
    add(svg, "text", `${type} peak ${showCount(rate * 1e9)}/s`,
      { x: FRAME.right - 4, y: y.at(rate) - 22, "text-anchor": "end" }).style.fill = COLOURS.compute;
  }
}

function drawPlot(func) {
  const svg = byId("plot");
  svg.replaceChildren();
  // An op that is fused into another has only its share of the time, and no rate of its own.
  const ops = func.ops
    .filter((op) => op.total_seconds > 0 && op.intensity > 0 && !op.details?.fused_into)
    .sort((a, b) => b.total_seconds - a.total_seconds);
  const { levels, peak_gflops: peak, peak_gflops_by_type: peaks } = report.target;
  const highest = Math.max(...Object.values(peaks));
  const knees = levels.flatMap(({ bandwidth_gbs: rate }) => [peak / rate / 2, (2 * highest) / rate]);
  const x = logAxis([...knees, ...ops.map((op) => op.intensity)], FRAME.left, FRAME.right);
  const measured = ops.filter((op) => op.measured_seconds > 0);
  const rates = [...ops.map(gigaOps), ...measured.map(measuredGigaOps)];
  const y = logAxis([peak / 10, highest * 2, ...rates], FRAME.bottom, FRAME.top);
  drawAxes(svg, x, y);
  drawRoofs(svg, x, y);
  for (const op of ops) {
    const r = Math.max(3, 16 * Math.sqrt(op.total_seconds / ops[0].total_seconds));
    const dot = add(svg, "circle", null, { class: "op", r, fill: COLOURS[limit(op)],
      cx: x.at(op.intensity), cy: y.at(gigaOps(op)) });
    link(op, "dot", dot);
    dot.addEventListener("click", () => marks.get(op).row?.scrollIntoView({ block: "center" }));
  }
  for (const op of measured)
    add(svg, "path", null, { class: "measured",
      d: `M${x.at(op.intensity)} ${y.at(gigaOps(op))}V${y.at(measuredGigaOps(op))}m-4 0h8` });
  const hidden = func.ops.length - ops.length;
  byId("caption").textContent = "A dot's area is its op's time, and its colour is the roof that " +
    "binds it." + (measured.length ? " A line from it ends at the measured rate." : "") +
    (hidden ? ` Only in the table: ${hidden} that compute nothing, are fused or ` +
    "folded away, or are unknown." : "");
}
