"""Runs the commands, IR and C in the manual, and checks its links.

usage: run_docs.py ROOT BUILD COMPILER, in an empty folder
"""

import re
import subprocess
import sys
from pathlib import Path

root, build, compiler = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
Path("build").symlink_to(build)
Path("examples").symlink_to(root / "examples")
# Other commands install something, need PyTorch or are benchmarks.
RUNNABLE = r"build/bin/ridge-(opt|run|calibrate) |mlir-opt |lit "
ran = 0


def run(command, text=None):
    global ran
    # A rough calibration shows as well that the command is right.
    command = command.replace("ridge-calibrate ", "ridge-calibrate --seconds=0 ")
    done = subprocess.run(command, shell=True, input=text, text=True, capture_output=True)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    ran += 1


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


for page in [root / "README.md", *sorted((root / "docs").glob("*.md"))]:
    text = page.read_text()
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)
    for language, block in blocks:
        if language in ("sh", "console"):
            for line in block.replace("\\\n", " ").splitlines():
                if re.match(RUNNABLE, command := line.removeprefix("$ ")):
                    run(command)
        # The pass reference shows fragments.
        elif language == "mlir" and page.name != "passes.md":
            run("build/bin/ridge-opt --ridge-optimize", block)
        elif language == "json":
            Path("target.json").write_text(block)
            run("build/bin/ridge-opt --ridge-attach-target=target=target.json", "")
        elif language == "c":
            run(f"{compiler} -x c - -x none ./block.so -o caller && ./caller", block)
    prose = re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (page, path, anchor)
print(f"ran {ran} examples")
