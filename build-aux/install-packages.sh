#!/bin/sh
# Installs the Debian packages that are missing for each purpose named: build, test, ci, bench.
set -eu

packages_for() {
    case $1 in
    build) echo build-essential autoconf automake libtool pkg-config libopenblas-dev \
        libcadical-dev libcsv-dev libjansson-dev libutf8proc-dev ;;
    test) echo check python3 python3-pytest ;;
    ci) echo git clang clang-format clang-tidy libclang-rt-dev flake8 mypy ;;
    bench) echo python3-numpy python3-scipy python3-joblib r-base-core r-cran-cluster ;;
    *) echo "$0: unknown purpose '$1'" >&2 && exit 2 ;;
    esac
}

missing=
for purpose; do
    packages=$(packages_for "$purpose")
    for package in $packages; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
