#!/usr/bin/env bash
# make-hdr-clip.sh FILE: three seconds as a phone films them, with an ffmpeg that has x265. That is 1080p30 HEVC in
# 10 bits, HLG, at 8.5 Mb/s, with a pan and a sensor's noise.
set -euo pipefail

[[ -f $1 ]] && exit
mkdir -p "$(dirname "$1")"
ffmpeg -v error -y -f lavfi -i testsrc2=size=1920x1080:rate=30:duration=3 \
    -vf scroll=h=0.002,noise=allf=t:alls=6,format=yuv420p10le \
    -c:v libx265 -preset veryfast -b:v 8500k -g 30 -x265-params log-level=error -tag:v hvc1 \
    -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67 -f mov "$1.part"
mv "$1.part" "$1"
