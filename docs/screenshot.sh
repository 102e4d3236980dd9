#!/usr/bin/env bash
# Makes the manual's pictures from the real window. Needs Xvfb, xdotool, ImageMagick and `cargo xtask web`.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build
home=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$home"' EXIT
install -D target/web/carom-player.html "$home/carom/carom-player.html"
echo '(link_address: "https://example.org/carom/")' >"$home/carom/preferences.ron"
Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset >"$home/display" &
until [ -s "$home/display" ]; do sleep 0.1; done
export DISPLAY=":$(cat "$home/display")"
HOME=$home XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home target/debug/carom &
xdotool search --sync --name ' - Carom' windowfocus
sleep 1

shoot() {
  xdotool mousemove 1000 20 sleep 1
  import -window root -strip "${@:2}" "docs/$1.png"
}

# Pause, open the Paddle panel, and step to a lively moment.
xdotool key space r mousemove 1155 64 sleep 0.5 click 1 sleep 0.5
xdotool key --repeat "${BOUNCES:-40}" --delay 60 shift+Right
xdotool key --repeat 24 --delay 60 period
shoot editor

xdotool mousemove 1395 22 sleep 0.3 click 1 sleep 1
shoot share -crop 490x394+475+253 +repage
xdotool key Escape sleep 0.5

xdotool key F5 sleep 1 key Return sleep 0.5 key space sleep 0.4
shoot play -resize 50%

xdotool key ctrl+2 sleep 0.5 key F11 sleep 1 key --repeat 13 --delay 300 Next
shoot lab -resize 50%

kill $!
HOME=$home XDG_CONFIG_HOME=$home/boss XDG_DATA_HOME=$home/boss target/debug/carom levels/warden.level.ron &
sleep 3
xdotool search --sync --name ' - Carom' windowfocus mousemove 1100 64 sleep 0.5 click 1 sleep 8 key space
shoot triggers

kill $!
HOME=$home XDG_CONFIG_HOME=$home/new XDG_DATA_HOME=$home/new target/debug/carom tests/cases/tmx-wall-tiles/map.tmx &
sleep 4
shoot import -crop 1080x800+180+50 +repage
