#!/bin/sh
# Starts Voice Balance. Arguments go to the command voice-balance.
kit=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
program="$HOME/.local/lib/voice-balance/program"

# A file manager gives no window, and the game needs one for its questions and its keyboard.
if [ $# -eq 0 ] && [ ! -t 0 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    for terminal in @TERMINALS@; do
        command -v "${terminal%% *}" >/dev/null && exec $terminal sh "$kit/$(basename -- "$0")"
    done
fi

# A stick can hold neither links nor the right to run, so the program is unpacked at home.
if [ ! -e "$program/@MARK@" ]; then
    echo "@WAIT@" >&2
    unfinished="$program.$$"
    trap 'rm -rf "$unfinished"; exit 130' HUP INT TERM
    if ! { mkdir -p "$unfinished" && tar -xzf "$kit/program.tar.gz" --no-same-owner -C "$unfinished" &&
        "$unfinished/bin/python3" -I -B -c ""; }; then
        rm -rf "$unfinished"
        echo "@CANNOT_START@" >&2
        [ -t 0 ] && read -r _
        exit 1
    fi
    if [ ! -e "$program/@MARK@" ]; then
        rm -rf "$program.old"
        [ -d "$program" ] && mv "$program" "$program.old"
        mv "$unfinished" "$program"
    fi
    rm -rf "$unfinished"
fi
exec "$program/bin/python3" -I -m voice_balance.cli.kit_start --kit "$kit" "$@"
