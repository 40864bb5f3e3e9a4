#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. Any failure fails the build.
set -euo pipefail
cd "$(dirname "$0")"
[ -f stopped.json ] || cd /autograder/source
python="${PYTHON:-python3}"

if command -v "$python" >/dev/null && ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "The grader needs Python 3.10 or later, and this image has $("$python" --version 2>&1)." >&2
    echo "In Gradescope's Configure Autograder, choose the base image Ubuntu 22.04 or later." >&2
    exit 1
fi

if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        python3 python3-venv ca-certificates
fi

# An environment of our own, since Gradescope's harness runs on the system's Python.
"$python" -m venv .venv
# This runs as root, so it takes only the very files that were locked, and builds none.
.venv/bin/python -m pip install --disable-pip-version-check --no-cache-dir --no-user \
    --require-hashes --only-binary=:all: -r requirements.lock
.venv/bin/python -m compileall -q autograder
.venv/bin/python -m autograder.gradescope verify "$(dirname "$PWD")"
