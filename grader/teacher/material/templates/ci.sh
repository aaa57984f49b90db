#!/usr/bin/env bash
# Runs this repository's grader in CI: `ci.sh FOLDER prepare`, then `ci.sh FOLDER check ...`.
# FOLDER is all that CI has to keep. The sandbox's builder is large, and is fetched only when it is needed.
set -euo pipefail
engine=$(cd "$(dirname "$0")" && pwd)
kept=$1
shift
export LABY_CACHE="$kept/cache" PYTHONPATH="$engine:$kept/libraries"

install() {
  PYTHONPATH='' python -I -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
    --no-compile --no-cache-dir --target "$@"
}

if [ "$1" != prepare ]; then
  exec python -P -m grader "$@"
fi
needs="$engine/grader/needs.txt"
# What was kept for another processor does not load, and is made again.
if [ -d "$kept/libraries" ] && python -P -m grader prepare 2>/dev/null; then
  exit 0
fi
rm -rf "$kept"
builder=$(mktemp -d)
install "$builder" "$(grep componentize "$needs")" &
fetching=$!
mapfile -t libraries < <(grep -v componentize "$needs")
install "$kept/libraries" "${libraries[@]}"
wait $fetching
rm -rf "$kept"/libraries/networkx/{,*/,*/*/}tests
PYTHONPATH="$PYTHONPATH:$builder" python -P -m grader prepare
