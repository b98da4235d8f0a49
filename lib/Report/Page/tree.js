// The model's modules, with the time in each. A click on one calls `choose` with its path.
function drawTree(root, totalSeconds, choose) {
  function drawChildren(parent, layer) {
    for (const child of layer.children) {
      const folder = child.children.length ? add(parent, "details", null) : null;
      const line = folder ? add(folder, "summary", null) : add(parent, "p", null);
      const share = child.seconds / totalSeconds || 0;
      add(line, "meter", null, { value: share });
      add(line, "button", child.label, { "data-path": child.path })
        .addEventListener("click", () => choose(child.path));
      add(line, "small", `${showSeconds(child.seconds)}, ${showShare(share)}`);
      if (!folder) continue;
      // Children are drawn when they are first seen, which keeps a large model quick.
      folder.open = share > 0.5;
      if (folder.open) drawChildren(folder, child);
      else folder.addEventListener("toggle", () => drawChildren(folder, child), { once: true });
    }
  }
  byId("tree").replaceChildren();
  drawChildren(byId("tree"), root);
}
