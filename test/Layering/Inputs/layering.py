"""Checks that the folders of lib/ and include/ridge depend on each other as the manual says.

usage: layering.py ROOT
"""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

# A folder may use those before it.
ORDER = """Support Target Model Data Analysis Planning CodeGen Report Lowering Transforms
           Pipelines TransformOps Execution CAPI Compat""".split()
WITHOUT_IR = {"Support", "Target", "Model", "Data", "Compat"}
# It hands a message and an op's location to MLIR's remark engine.
MAY_USE_IR = {"Support/Remarks.cpp"}
# Neither changes the IR of a module, so neither needs a rewriter.
READ_ONLY = {"Analysis", "Planning", "Report"}


def read_sources(root):
    """Maps each file, named from lib/ or include/ridge, to its text."""
    sources = {}
    for top in (root / "lib", root / "include/ridge"):
        for path in sorted(top.rglob("*")):
            if path.suffix in (".cpp", ".h"):
                name = path.relative_to(top).as_posix()
                sources[name] = sources.get(name, "") + path.read_text()
    return sources


def find_faults(sources):
    moved = {name for name, text in sources.items() if text.startswith("// Deprecated: this file")}
    # For each folder, what each of its children uses of the others. "." is its own files.
    siblings = defaultdict(lambda: defaultdict(set))
    for name, text in sources.items():
        if name in moved:
            continue
        folder = Path(name).parent.parts
        if folder[0] not in ORDER:
            yield f"{name} is in no known folder"
            continue
        for header in re.findall(r'#include "(.*)"', text):
            if header.startswith("mlir/"):
                if folder[0] in WITHOUT_IR and name not in MAY_USE_IR:
                    yield f"{name} uses IR through {header}"
                if folder[0] in READ_ONLY and re.search("PatternMatch|/Transforms/", header):
                    yield f"{name} may not rewrite IR, but includes {header}"
                continue
            header = header.removeprefix("ridge/")
            used = Path(header).parent.parts
            if ".." in used:
                yield f"{name} must name {header} from lib/"
            if not used or used[0] not in ORDER:
                continue
            if header in moved or (used[0] == "Compat" and folder[0] != "Compat"):
                yield f"{name} includes the deprecated {header}"
            if ORDER.index(used[0]) > ORDER.index(folder[0]):
                yield f"{name} includes {header}, but {used[0]} comes after {folder[0]}"
            for depth, (own, other) in enumerate(zip((*folder, "."), (*used, "."), strict=False)):
                if own != other:
                    siblings["/".join(folder[:depth])][own].add(other)
                    break
    for parent, graph in siblings.items():
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as cycle:
            yield f"cycle in {parent or 'lib'}: {' <- '.join(cycle.args[1])}"


if __name__ == "__main__":
    sources = read_sources(Path(sys.argv[1]))
    faults = list(find_faults(sources))
    print(*faults, f"{len(faults)} faults in {len(sources)} files", sep="\n")
    sys.exit(bool(faults))
