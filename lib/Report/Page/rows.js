// The rows of the plot and the table: groups of equal kernels, and the unknown ops.
const isIn = (name, layer) =>
  !layer || (name.startsWith(layer) && [undefined, ".", "/"].includes(name[layer.length]));

// Only the kernels in `layer` that have all the `words` count. A word may be a folded name.
function makeRows(func, view, words, layer) {
  const unknown = func.ops.flatMap((op, root) => (op.total_seconds === null ? [{
    name: op.name ?? "", kernels: [{ root, fused: [], name: op.name ?? "", seconds: null, baseline: null }],
  }] : []));
  const isWanted = (group, { root, fused, name }) => {
    const ops = [root, ...fused].map((index) => func.ops[index]);
    const text = () => [group.name, limit(ops[0]), ops[0].shape,
      ...ops.flatMap((op) => [op.name, label(op), op.loc])].join(" ").toLowerCase();
    return isIn(name, layer) && words.every((word) => text().includes(word));
  };
  return [...view.groups, ...unknown].flatMap((group) => {
    const kernels = group.kernels.filter((kernel) => isWanted(group, kernel));
    if (!kernels.length) return [];
    const total = (get) => kernels.map(get).reduce((a, b) => sum(a, b));
    const totalOf = (key) => total((kernel) => func.ops[kernel.root][key] ?? null);
    return {
      op: func.ops[kernels[0].root], fused: kernels[0].fused.map((index) => func.ops[index]),
      kernels, name: kernels.length > 1 ? group.name : kernels[0].name,
      roof: group.roof, isFarOff: group.isFarOff,
      seconds: total((kernel) => kernel.seconds), baseline: total((kernel) => kernel.baseline),
      before: totalOf("before_seconds"), after: totalOf("after_seconds"),
      measured: totalOf("measured_seconds"),
    };
  });
}

const partsOf = (row) =>
  Object.entries(row.roof?.parts ?? {}).filter(([, seconds]) => seconds > row.roof.seconds / 100);

// All that is known of a row, in lines.
function describe(row) {
  const { op, roof } = row;
  const parts = partsOf(row).map(([name, seconds]) => `${name} ${showSeconds(seconds)}`);
  const runs = op.executions === null ? "?" : op.executions * row.kernels.length;
  return [
    `${row.name} ${label(op)} ${op.shape}`.trim(), op.loc,
    roof && `${runs} x ${showSeconds(roof.seconds)}, at ${showShare(roof.share)} of the ${roof.name} roof`,
    parts.length && `made of, side by side: ${parts.join(", ")}`,
    row.measured && `${showSeconds(row.measured)} measured, ${showSeconds(row.after)} predicted` +
      (row.isFarOff ? ": far from the prediction" : ""),
    ...row.fused.map((each) => `fused: ${label(each)}, ${showSeconds(each.seconds)}` +
      (each.name ? `, from ${each.name}` : "")),
    pairs(op.traffic_bytes, showBytes).join(", "), ...notes(op),
  ].filter(Boolean);
}
