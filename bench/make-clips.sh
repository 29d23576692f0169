#!/usr/bin/env bash
# make-clips.sh DIR: eight different 1080p30 HAP clips, with an ffmpeg that encodes HAP. Every other one has film grain,
# which Snappy can hardly pack.
set -euo pipefail

mkdir -p "$1"
for index in 0 1 2 3 4 5 6 7; do
    clip="$1/$index.mov"
    [[ -f $clip ]] && continue
    ffmpeg -v error -y -f lavfi -i testsrc2=size=1920x1080:rate=30:duration=2 \
        -vf "hue=h=$((45 * index)),scroll=h=0.00$((index + 1)),noise=allf=t:alls=$((index % 2 * 12))" \
        -c:v hap -f mov "$clip.part"
    mv "$clip.part" "$clip"
done
