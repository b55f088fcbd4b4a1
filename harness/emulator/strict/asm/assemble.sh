#!/bin/sh
# Assemble one patch file for each ROM. Each PART/roms/CRC.s gives that ROM's addresses, and
# includes the sources of its part.
# Usage: assemble.sh [FOLDER], by default ../patches
set -eu
here=$(dirname "$0")
out=${1:-$here/../patches}
object=$(mktemp)
trap 'rm -f "$object"' EXIT
mkdir -p "$out"
for source in "$here"/*/roms/*.s; do
    ca65 -I "$here" -I "$(dirname "$source")/.." -o "$object" "$source"
    ld65 -C "$here/patch.cfg" -o "$out/$(basename "$source" .s).bin" "$object"
done
ca65 -I "$here" -o "$object" "$here/system/turbo_math.s"
ld65 -C "$here/patch.cfg" -o "$out/turbo_math.bin" "$object"
