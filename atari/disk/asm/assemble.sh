#!/bin/sh
# Assemble the boot code with cc65, into the file named or else into boot.bin beside this script.
# Its variants, point.bin and turbo.bin, and executable.bin go into the same folder.
set -eu
here=$(dirname "$0")
object=$(mktemp)
trap 'rm -f "$object" "$object.7" "$object.8"' EXIT
ca65 -o "$object" "$here/boot.s"
ld65 -C "$here/boot.cfg" -o "${1:-$here/boot.bin}" "$object"
ca65 -D CHECKED_POINT -o "$object" "$here/boot.s"
ld65 -C "$here/boot.cfg" -o "$(dirname "${1:-$here/boot.bin}")/point.bin" "$object"
ca65 -D CHECKED_POINT -D TURBO -o "$object" "$here/boot.s"
ld65 -C "$here/boot.cfg" -o "$(dirname "${1:-$here/boot.bin}")/turbo.bin" "$object"

ca65 -o "$object" "$here/executable.s"
for page in 7 8; do
    ld65 -C "$here/executable.cfg" -S "0x${page}00" -o "$object.$page" "$object"
done
cat "$object.7" "$object.8" > "$(dirname "${1:-$here/boot.bin}")/executable.bin"

# The AUTORUN.SYS of `build --base` shares the .inc files, so it is assembled along with these.
sh "$here/../autorun/assemble.sh" ${1:+"$(dirname "$1")"}
