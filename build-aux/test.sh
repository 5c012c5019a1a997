#!/bin/sh
# Installs what is missing, builds everything, runs the tests and prints their total.
set -eu
cd "$(dirname "$0")/.."

sh build-aux/install-packages.sh build test
make -s
find "${BUILD:-build}" -name '*.trs' -delete
status=0
make -s check VERBOSE=1 "$@" || status=$?
sh build-aux/count-tests.sh "${BUILD:-build}"
exit $status
