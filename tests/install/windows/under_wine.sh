#!/usr/bin/env bash
# Installs pickorder as a student on Windows would, but under Wine, and runs the tests beside this
# file there. It needs wine and micromamba. The first argument is a Python with pip.
set -euo pipefail
pip=("$1" -m pip)
home=$(mktemp -d)
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d"
export WINEPATH="Z:$home/tools;Z:$home/tools/Library/mingw-w64/bin"
export LC_ALL=C.UTF-8 # for the names of files; the code page is then 1252, which has no Korean
unset PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED
trap 'wineserver --kill || true; rm -rf "$home"' EXIT

# Python's standard streams have to be pipes or /dev/null there.
windows() { wine "$@" </dev/null 2>&1 | cat; }

# Python 3.12 needs a call that Wine 8 lacks.
CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$home/tools" --platform win-64 \
    -c conda-forge python=3.11 m2w64-gcc nodejs
rm -rf "$home/tools/lib" # Windows would take it for Lib
"${pip[@]}" download --quiet --dest "$home/wheels" --platform win_amd64 --python-version 3.11 \
    --only-binary :all: pip setuptools argcomplete Jinja2 platformdirs psutil PyYAML rich pytest colorama
mkdir "$home/source"
cp -r pyproject.toml setup.py README.md pickorder "$home/source"
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init &>/dev/null # its services would hold a pipe open
windows winecfg -v win10

python="$home/내 도구/Scripts/python.exe"
windows "$home/tools/python.exe" -m venv --without-pip "Z:$home/내 도구"
windows "$python" "Z:$(echo "$home"/wheels/pip-*.whl)/pip" install --quiet --no-compile --no-index \
    --find-links "Z:$home/wheels" "Z:$home/source" pytest
windows "$python" -P -m pytest tests/install/windows
