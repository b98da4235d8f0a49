// The log-log plot: the roofs, and a dot for each row.
const FRAME = { left: 62, right: 625, top: 30, bottom: 430 };
// The rate of a row's own roof, where its dot is.
const ceiling = ({ roof }) => roof.gigaOps / roof.share;
const measuredGigaOps = (row) => (row.roof.gigaOps * row.after) / row.measured;
const isLevel = (name) => report.target.levels.some((level) => level.name === name);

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
  title("operations per byte, from the level that binds", `translate(${(left + right) / 2} ${bottom + 42})`);
  title("predicted G operations per second", `translate(14 ${(top + bottom) / 2}) rotate(-90)`);
}

// The peak of f32, and that of each other type or algorithm that binds a row.
function findPeaks(rows) {
  const { peak_gflops: peak, peak_gflops_by_type: byType } = report.target;
  const peaks = new Map([["f32", peak]]);
  for (const row of rows.filter(({ roof }) => !isLevel(roof.name))) {
    const name = row.roof.name;
    peaks.set(name, byType[name] ?? Math.max(peaks.get(name) ?? 0, ceiling(row)));
  }
  return peaks;
}

function drawRoofs(svg, x, y, peaks, highest) {
  const { levels } = report.target;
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
  let labelY = FRAME.bottom;
  for (const [name, rate] of [...peaks].sort((a, b) => a[1] - b[1])) {
    add(svg, "path", null, { class: "roof", stroke: COLOURS.compute,
      d: `M${x.at(Math.max(x.min, rate / fastest))} ${y.at(rate)}H${FRAME.right}` });
    labelY = Math.min(labelY - 14, y.at(rate) - 20);
    add(svg, "text", `${name} peak ${showCount(rate * 1e9)}/s`,
      { x: FRAME.right - 4, y: labelY, "text-anchor": "end" }).style.fill = COLOURS.compute;
  }
}

function drawDot(svg, x, y, row, longest) {
  const { intensity, gigaOps } = row.roof;
  const cx = x.at(intensity), cy = y.at(gigaOps);
  const toRoof = add(svg, "path", null, { class: "own-roof",
    d: `M${cx} ${cy}V${y.at(ceiling(row))}m-14 0h28` });
  const dot = add(svg, "circle", null, { class: "op", cx, cy, fill: COLOURS[limit(row.op)],
    r: Math.max(3, 16 * Math.sqrt(row.seconds / longest)) });
  link(row, "roof", toRoof);
  link(row, "dot", dot);
  dot.addEventListener("click", () => marks.get(row).line?.scrollIntoView({ block: "center" }));
  if (row.measured > 0)
    add(svg, "path", null, { class: "measured",
      d: `M${cx} ${cy}V${y.at(measuredGigaOps(row))}m-4 0h8` });
}

// The axes are those of `everyRow`, so that a search moves nothing.
function drawPlot(rows, everyRow) {
  const svg = byId("plot");
  svg.replaceChildren();
  const hasDot = (row) => row.seconds > 0 && row.roof?.intensity > 0 && row.roof.share > 0;
  const all = everyRow.filter(hasDot);
  const { levels, peak_gflops: peak } = report.target;
  const peaks = findPeaks(all);
  const highest = Math.max(...peaks.values());
  const knees = levels.flatMap(({ bandwidth_gbs: rate }) => [peak / rate / 2, (2 * highest) / rate]);
  const x = logAxis([...knees, ...all.map((row) => row.roof.intensity)], FRAME.left, FRAME.right);
  const measured = all.filter((row) => row.measured > 0);
  const rates = [...all.map((row) => row.roof.gigaOps), ...measured.map(measuredGigaOps)];
  const y = logAxis([peak / 10, highest * 2, ...rates], FRAME.bottom, FRAME.top);
  drawAxes(svg, x, y);
  drawRoofs(svg, x, y, peaks, highest);
  const longest = all.reduce((most, row) => Math.max(most, row.seconds), 0);
  const drawn = rows.filter(hasDot).sort((a, b) => b.seconds - a.seconds);
  for (const row of drawn) drawDot(svg, x, y, row, longest);
  const hidden = rows.length - drawn.length;
  byId("caption").textContent = "A dot's area is its row's time, and its colour is the roof that " +
    "binds it. Point at it to see the way to that roof." +
    (measured.length ? " A line from it ends at the measured rate." : "") +
    (hidden ? ` Only in the table: ${hidden} that compute nothing, or are calls or unknown.` : "");
}
