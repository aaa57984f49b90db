#!/usr/bin/env bash
# Runs this repository's grader in CI: `ci.sh FOLDER prepare`, then `ci.sh FOLDER check ...`.
# FOLDER is all that CI has to keep.
set -euo pipefail
engine=$(cd "$(dirname "$0")" && pwd)
kept=$1
shift
export LABY_CACHE="$kept/cache" PYTHONPATH="$engine:$kept/libraries"

if [ "$1" = prepare ] && [ ! -d "$kept/libraries" ]; then
  rm -rf "$kept"
  # Only a teacher's own exercises can need pytest here.
  [ -d "$engine/grader/own_course" ] && unused='^$' || unused='^pytest'
  mapfile -t needs < <(grep -v "$unused" "$engine/grader/needs.txt")
  PYTHONPATH='' python -I -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
    --no-compile --no-cache-dir --target "$kept/fetched" "${needs[@]}"
  rm -rf "$kept"/fetched/networkx/{,*/,*/*/}tests
  mv "$kept/fetched" "$kept/libraries"
fi
exec python -P -m grader "$@"
