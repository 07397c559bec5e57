#!/bin/sh
# usage: compare.sh SIZE COMMAND...   holds what the command prints against the lines of hashes.txt for that size
size=$1
shift
found=$(mktemp) || exit
trap 'rm -f "$found"' EXIT
"$@" >"$found" || {
    status=$?
    cat "$found"
    exit $status
}
test -s "$found" && grep "^$size " "$(dirname "$0")/hashes.txt" | diff - "$found"
