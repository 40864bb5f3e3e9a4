#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. Any failure fails the build.
set -euo pipefail
cd "$(dirname "$0")"
[ -f stopped.json ] || cd /autograder/source
python="${PYTHON:-python3}"

if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        python3 python3-venv ca-certificates
fi

# An environment of our own, since Gradescope's harness runs on the system's Python.
"$python" -m venv .venv
.venv/bin/python -m pip install --disable-pip-version-check --no-cache-dir -r requirements.lock
.venv/bin/python -m compileall -q autograder
.venv/bin/python -m autograder.gradescope verify "$(dirname "$PWD")"
