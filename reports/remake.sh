#!/bin/sh
# Makes the sample reports and the README's pictures again. Give the path of a binary to skip the build.
set -eu
here=$(dirname "$0")
made=$(mktemp -d)
trap 'rm -r "$made"' EXIT

if [ $# -gt 0 ]; then
    "$1" report --out "$made"
else
    cargo run --release --manifest-path "$here/../Cargo.toml" -- report --out "$made"
fi

cp "$made/planchet/report.pdf" "$here/planchet.pdf"
cp "$made/vionhous/report.pdf" "$here/vionhous.pdf"
cp "$made/planchet/page-01.png" "$here/summary.png"
cp "$made/planchet/odds-joust.png" "$here/odds.png"
cp "$made/planchet/lookup-sword.png" "$here/heat-map.png"
