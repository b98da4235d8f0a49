// Units, colours and the tooltip. Text from the report enters the page only as textContent.
const report = JSON.parse(document.getElementById("data").textContent);
const views = JSON.parse(document.getElementById("views").textContent);
const byId = (id) => document.getElementById(id);

function add(parent, tag, text, attributes = {}) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  if (text !== null) node.textContent = text;
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return parent.appendChild(node);
}

function scaled(value, units) {
  if (value === null) return "?";
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; ++unit) value /= 1000;
  return Number(value.toPrecision(3)) + units[unit];
}
const showSeconds = (s) => scaled(s === null ? s : s * 1e9, [" ns", " us", " ms", " s"]);
const showBytes = (n) => scaled(n, [" B", " kB", " MB", " GB", " TB", " PB", " EB"]);
const showCount = (n) => scaled(n, ["", " k", " M", " G", " T", " P", " E"]);
const showShare = (share) => (100 * share).toFixed(share < 0.0995 ? 1 : 0) + "%";
const showGain = (gain) => scaled(gain, ["x"]);

const sum = (...terms) => (terms.includes(null) ? null : terms.reduce((a, b) => a + b));
const operations = (op) => sum(op.flops, op.int_ops, op.transcendentals);
const bytes = (op) => sum(op.bytes_read, op.bytes_written);
const label = (op) => op.op.replace(/^linalg\./, "") + (op.body ? " " + op.body : "");
const limit = (op) => op.binding_level ?? op.bound;
const pairs = (object, show) =>
  Object.entries(object ?? {}).map(([key, value]) => `${key}: ${show(value)}`);
const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const notes = (op) =>
  [...(op.reason ? [op.reason] : []), ...pairs(op.formulas, plain), ...pairs(op.details, plain)]
    .filter((note) => !/^(precision|kernel_seconds):/.test(note));

// A palette that stays distinct with colour-blind vision.
const COLOURS = { compute: "#0072b2", L1: "#009e73", L2: "#b8860b", L3: "#cc79a7",
  L4: "#56b4e9", DRAM: "#d55e00", core: "#0072b2", packing: "#8a93a3", starting: "#8a93a3" };

// The dot, the roof and the line in the table of each row, which light up together.
const marks = new Map();

function showTip(row, event) {
  const tip = byId("tip");
  tip.textContent = describe(row).join("\n");
  tip.hidden = false;
  const fit = (at, size, room) => Math.max(0, Math.min(at + 14, room - size - 8)) + "px";
  tip.style.left = fit(event.clientX, tip.offsetWidth, innerWidth);
  tip.style.top = fit(event.clientY, tip.offsetHeight, innerHeight);
}

function link(row, role, node) {
  marks.set(row, { ...marks.get(row), [role]: node });
  const light = (on) =>
    Object.values(marks.get(row)).forEach((mark) => mark.classList.toggle("active", on));
  node.addEventListener("mouseenter", (event) => { light(true); showTip(row, event); });
  node.addEventListener("mouseleave", () => { light(false); byId("tip").hidden = true; });
}
