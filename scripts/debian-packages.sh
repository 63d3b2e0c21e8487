#!/bin/sh
# Installs the missing Debian packages of one group. Other systems are left alone.
set -eu
command -v dpkg-query >/dev/null || exit 0

case "$1" in
venv) wanted="python3-venv" ;;
run) wanted="libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libx11-xcb1 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-render0
    libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0" ;;
test) wanted="xvfb xauth fonts-wqy-microhei librsvg2-bin poppler-utils" ;;
app)
    wanted="binutils xz-utils"
    # Debian's own Python keeps the shared library that PyInstaller needs in a separate package.
    wanted="$wanted $(.venv/bin/python -c 'import sys
if sys.base_prefix == "/usr": print("libpython%d.%d" % sys.version_info[:2])')"
    ;;
app-test) wanted="binutils desktop-file-utils git shared-mime-info xdotool xz-utils" ;;
make) wanted="make" ;;
esac

missing=""
for package in $wanted; do
    # Newer releases add t64 to some library names.
    dpkg-query --show --showformat='${Status}\n' "$package" "${package}t64" 2>/dev/null |
        grep -q "ok installed" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
[ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
