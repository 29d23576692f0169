#!/usr/bin/env bash
# install-xscreensaver.sh PROGRAM: makes limn-saver one of XScreenSaver's hacks. Run it as yourself; it calls sudo for
# the two files that go in XScreenSaver's own folders. HACK_DIR and HACK_CONFIG_DIR name those where they are unusual.
set -euo pipefail

program=$(readlink -f "${1:?give the path of limn-saver}")
description="$(dirname "$0")/../src/hosts/saver/xscreensaver/limn-saver.xml"
hacks=${HACK_DIR:-/usr/libexec/xscreensaver}
[[ -n ${HACK_DIR:-} || -d $hacks ]] || hacks=/usr/lib/xscreensaver
descriptions=${HACK_CONFIG_DIR:-/usr/share/xscreensaver/config}
if [[ ! -d $hacks || ! -d $descriptions ]]; then
    echo "XScreenSaver's folders were not found: install it, or set HACK_DIR and HACK_CONFIG_DIR" >&2
    exit 1
fi

as_owner() {
    if [[ -w $hacks && -w $descriptions ]]; then "$@"; else sudo "$@"; fi
}
# A link, since the program loads its libraries from where it was built.
as_owner ln -sfn "$program" "$hacks/limn-saver"
as_owner install -m 644 "$description" "$descriptions/limn-saver.xml"

# At the end of the list, since `selected` counts from its start.
settings=$HOME/.xscreensaver
touch "$settings"
if ! grep -q limn-saver "$settings"; then
    cp "$settings" "$settings.before-limn"
    awk '
        function add() { print "\t\"limn\" limn-saver --root \\n"; added = 1; in_list = 0 }
        /^programs:/ { in_list = 1 }
        in_list && !/\\$/ {
            if (NF > 0) print $0 (/(\\n|^programs:)[ \t]*$/ ? "" : " \\n") "\\"
            add()
            next
        }
        { print }
        END { if (!added) { if (!in_list) print "programs: \\"; add() } }
    ' "$settings.before-limn" >"$settings"
fi
echo "Installed. Choose limn in xscreensaver-settings."
