#!/usr/bin/env bash
# seal.sh BUNDLE LIBRARIES: copies what the saver loads from LIBRARIES into its bundle, and signs it ad hoc.
# The tools are named in full, since the environment has lesser ones of the same names.
set -euo pipefail

bundle=$1 libraries=$2
carried="$bundle/Contents/Frameworks"
rm -rf "$carried"
mkdir -p "$carried"

carry() {
    local binary=$1 loaded name
    while IFS= read -r loaded; do
        name=${loaded##*/}
        [[ $loaded == /usr/lib/* || $loaded == /System/* || $name == "${binary##*/}" ]] && continue
        /usr/bin/install_name_tool -change "$loaded" "@loader_path/../Frameworks/$name" "$binary"
        [[ -e "$carried/$name" ]] && continue
        cp "$libraries/$name" "$carried/$name"
        chmod u+w "$carried/$name"
        carry "$carried/$name"
    done <<<"$(/usr/bin/otool -L "$binary" | sed -n 's/^[[:space:]]\{1,\}\(.*\) (compatibility.*/\1/p')"
}

carry "$bundle/Contents/MacOS/limn"
/usr/bin/codesign --force --sign - "$carried"/* "$bundle"
/usr/bin/codesign --verify --deep --strict "$bundle"
