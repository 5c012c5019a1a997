#!/bin/sh
# Installs what is missing, builds the command, and runs it with these arguments.
set -eu
root=$(dirname "$0")/..

# Standard input and output belong to the command.
{
    sh "$root/build-aux/install-packages.sh" build
    make -s -C "$root" BUILD=build
} </dev/null >&2
exec "$root/build/anticlust" "$@"
