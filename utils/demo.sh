#!/usr/bin/env bash
# Sets Ridge up, then diagnoses, optimizes and runs an included model.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
utils/setup.sh --no-tests "$@"

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}
model=examples/models/blocks.mlir
show build/bin/ridge-opt $model --ridge-roofline=top=3 -o /dev/null
show build/bin/ridge-run $model --fill-elided
