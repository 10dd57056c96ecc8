#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

# The default image is Ubuntu 22.04, whose own Python is 3.10.
python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
  apt-get update
  if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    apt-get install -y python3-venv
  else
    apt-get install -y python3.11 python3.11-venv
    python=python3.11
  fi
fi
"$python" -m venv venv
venv/bin/python -m pip install --quiet -r requirements.txt
