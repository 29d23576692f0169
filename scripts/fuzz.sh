#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGETS]: runs each libFuzzer target in turn. What it finds lands in tests/fuzz/findings, where the
# tests replay it.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=$1
shift
(($#)) || set -- scene pack descriptor alignment rpc osc midi sacn artnet hap import pjlink projectors fixtures

# A request may hold an endless shader.
VK_DRIVER_FILES=$(echo "$PWD"/.env/build/share/vulkan/icd.d/lvp_icd.*.json)
export VK_DRIVER_FILES LIMN_LOG=off VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1 UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS="suppressions='$PWD/tests/lsan.supp' print_suppressions=0"

failed=0
for target in "$@"; do
    log=build/fuzz/$target.log
    mkdir -p "build/fuzz/corpus/$target" "tests/fuzz/findings/$target"
    build/fuzz/bin/limn-fuzz "build/fuzz/corpus/$target" -max_total_time="$seconds" -max_len=4096 -timeout=60 \
        -rss_limit_mb=4096 -malloc_limit_mb=1024 -artifact_prefix="tests/fuzz/findings/$target/" >"$log" 2>&1 || failed=1
    echo "$target: $(grep -E '^#[0-9]+.DONE|^SUMMARY' "$log" || echo "see $log")"
done
exit $failed
