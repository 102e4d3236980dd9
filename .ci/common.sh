# Shared by the checks, which source it from the repository's root.

stage() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

install_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -q
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

window_packages=(xvfb xdotool imagemagick libgl1 libgl1-mesa-dri libegl1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)
