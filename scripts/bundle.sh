#!/usr/bin/env bash
# bundle.sh PROGRAM ENVIRONMENT FOLDER: copies a program, with the environment's libraries that it loads, so that
# FOLDER/NAME runs on another Linux machine with that machine's own GPU driver.
set -euo pipefail

program=$1 environment=$2 folder=$3
name=$(basename "$program")
strip=$(echo "$environment"/bin/*-linux-gnu-strip)
mkdir -p "$folder/lib"
"$strip" -o "$folder/lib/$name" "$program"

# wgpu opens the Vulkan loader by name, so ldd does not list it.
{
    ldd "$program" | sed -n 's/.* => \(.*\) (0x.*/\1/p' | grep -F "$environment/"
    echo "$environment/lib/libvulkan.so.1"
} | while IFS= read -r library; do
    "$strip" -o "$folder/lib/$(basename "$library")" "$library"
done

cat >"$folder/$name" <<'SCRIPT'
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-/tmp}"
exec "$here/lib/$(basename "$0")" "$@"
SCRIPT
chmod +x "$folder/$name"
du -sh "$folder"
