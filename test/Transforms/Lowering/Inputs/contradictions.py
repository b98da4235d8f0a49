"""Runs each function of a module on the inputs that its comments list, optimized and not.

usage: contradictions.py MODULE SCRATCH_FILE

A part of MODULE starts at "// -----". In it, "// GOOD: INPUTS" must run, and
"// BAD: INPUTS => TEXT" must end with status 1 and TEXT on stderr. "// FLAGS: ..." is for
ridge-run. Guard pages turn any access out of bounds into a signal.
"""

import re
import subprocess
import sys

module, scratch = sys.argv[1:]
with open(module) as file:
    parts = file.read().split("// -----")[1:]
assert parts
failures = 0
for part in parts:
    with open(scratch, "w") as file:
        file.write(part)
    flags = ["--guard", "--time=false", *" ".join(re.findall(r"// FLAGS: (.*)", part)).split()]
    runs = re.findall(r"// (GOOD|BAD): (.*?)(?: => (.*))?$", part, re.MULTILINE)
    assert runs, part
    for kind, inputs, text in runs:
        # The check of a good run covers the unoptimized code.
        modes = [[]] if kind == "GOOD" else [["--check=false"], ["--check=false", "--pipeline=cse"]]
        for mode in modes:
            words = [
                word if word.startswith("--") else f"--input={word}" for word in inputs.split()
            ]
            command = ["ridge-run", scratch, *flags, *mode, *words]
            run = subprocess.run(command, capture_output=True, text=True)
            if run.returncode != (kind == "BAD") or text not in run.stderr:
                name = re.search(r"@\w+", part)[0]
                print(f"{name} {inputs} {mode}: status {run.returncode}\n{run.stderr[:1000]}")
                failures += 1
sys.exit(failures > 0)
