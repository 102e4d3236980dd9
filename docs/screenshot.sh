#!/usr/bin/env bash
# Makes docs/editor.png from the real window. Needs Xvfb, xdotool and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build
home=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$home"' EXIT
Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset >"$home/display" &
until [ -s "$home/display" ]; do sleep 0.1; done
export DISPLAY=":$(cat "$home/display")"
HOME=$home XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home target/debug/carom &
xdotool search --sync --name ' - Carom' windowfocus
sleep 1

# Pause, open the Paddle panel, and step to a lively moment.
xdotool key space r mousemove 1164 64 sleep 0.5 click 1 sleep 0.5
xdotool key --repeat "${BOUNCES:-46}" --delay 60 shift+Right
xdotool key --repeat 24 --delay 60 period
xdotool mousemove 900 20 sleep 1
import -window root -strip docs/editor.png
