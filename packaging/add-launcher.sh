#!/usr/bin/env bash
# usage: limn-add-launcher [FOLDER]
# Adds a launcher for the limn beside this script to the user's applications, or to FOLDER.
set -euo pipefail

prefix=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
parts=$prefix/share/limn/launcher

if [[ $(uname) == Darwin ]]; then
    launcher=${1:-$HOME/Applications}/limn.app
    mkdir -p "$launcher/Contents/MacOS" "$launcher/Contents/Resources"
    cp "$parts/Info.plist" "$launcher/Contents"
    cp "$parts/limn.icns" "$launcher/Contents/Resources"
    # The app ends at once, so that a second click runs it again and brings up the page.
    printf '#!/bin/bash\nnohup %q >/dev/null 2>&1 &\n' "$prefix/bin/limn" >"$launcher/Contents/MacOS/start"
    chmod +x "$launcher/Contents/MacOS/start"
else
    launcher=${1:-${XDG_DATA_HOME:-$HOME/.local/share}/applications}/limn-start.desktop
    mkdir -p "$(dirname "$launcher")"
    # A quoted argument has escapes of its own, and the file's format doubles each backslash again.
    program=$(sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' <<<"$prefix/bin/limn")
    {
        cat "$parts/limn-start.desktop"
        printf 'Exec="%s" start %%f\nIcon=%s/limn.svg\n' "$program" "${parts//\\/\\\\}"
    } >"$launcher"
fi
echo "Added $launcher"
