#!/usr/bin/env bash
# Runs the formatters, linters and mypy. Needs `utils/setup.sh --lint` first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=build/lint-venv
if [[ ! -x $venv/bin/mypy ]]; then
  echo "Installing ruff and mypy into $venv"
  python3 -m venv $venv
  $venv/bin/pip install --quiet ruff==0.17.8 mypy==2.5.0 numpy==2.4.6
fi
# What pins a release is never edited, so no rule applies to it.
files() { git ls-files --cached --others --exclude-standard -- "$@" ':!test/Compatibility/Inputs'; }

files '*.cpp' '*.h' '*.c' | xargs clang-format-22 --dry-run --Werror
$venv/bin/ruff check --quiet .
$venv/bin/ruff format --check --quiet .
files '*.py' ':!test' ':!*/lit.cfg.py' | xargs $venv/bin/mypy --no-error-summary --cache-dir build/mypy
# One test includes a header that Ridge generates.
mkdir -p build/lint
build/bin/ridge-run examples/models/feed_forward_1.mlir --fill-elided --emit=build/lint/model.o >/dev/null
# Files outside this build, such as the fuzzers, borrow a neighbour's flags.
files '*.cpp' '*.c' | xargs -n 4 -P "$(nproc)" clang-tidy-22 -p build --quiet \
  "--extra-arg=-isystem$PWD/build/lint" 2>&1 |
  { grep -vE '^[0-9]+ warnings? generated|Processing file|^$' || true; }
echo "Lint passed"
