#!/bin/sh
# Puts GaussViz in your applications menu, and lets a double-click open .gaussviz files.
# It needs no administrator rights. Run it again after moving this folder, or with --remove to undo it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gaussviz.desktop
type=$data/mime/packages/gaussviz.xml
svg=$data/icons/hicolor/scalable/apps/gaussviz.svg
png=$data/icons/hicolor/256x256/apps/gaussviz.png

case "${1:-}" in
"")
    for file in "$type" "$svg" "$png"; do
        install -D -m 644 "$here/desktop/${file##*/}" "$file"
    done
    # A desktop entry escapes once for the quotes, and once more for the file.
    program=$(printf '%s' "$here/GaussViz" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    mkdir -p "${entry%/*}"
    {
        grep -v '^Exec=' "$here/desktop/gaussviz.desktop"
        printf 'Exec="%s" --open %%f\n' "$program"
    } >"$entry"
    echo "GaussViz is in the menu."
    ;;
--remove)
    rm -f "$entry" "$type" "$svg" "$png"
    echo "GaussViz is off the menu."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# Not every desktop has these tools.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
