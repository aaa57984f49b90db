#!/usr/bin/env bash
# Installs the grader and builds its sandbox, in the folder given or else beside this file.
set -euo pipefail
bundle=$(cd "$(dirname "$0")" && pwd)
cd "${1:-$bundle}"

python3 -I -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -I -m pip install --quiet --target installer uv
# uv fetches a Python if the machine has none that is new enough.
installer/bin/uv venv --clear --python ">=3.11,<3.15" venv
installer/bin/uv pip install --no-cache --python venv "$bundle/engine"
LABY_CACHE="$PWD/cache" venv/bin/python -I -m grader prepare
