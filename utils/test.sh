#!/usr/bin/env bash
# Sets Ridge up and runs its tests. Takes the options of utils/setup.sh.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
utils/setup.sh "$@"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
