#!/usr/bin/env bash
# Takes an installed lexitool through the demo, to a book on the command line and in a real window,
# with no Python on its PATH. Needs xvfb and xdotool, and ImageMagick for a screenshot.
#
#   packaging/check-demo.sh dist/Lexitool/lexitool [SCREENSHOT.png]
set -euo pipefail

if [[ -z ${LEXITOOL_OWN_DISPLAY:-} ]]; then
    LEXITOOL_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1280x720x24" "$0" "$@"
fi

program=$(realpath -s "$1")
screenshot=${2:+$(realpath -m "$2")}
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"
lexitool=(env -i PATH=/nonexistent HOME="$scratch" LEXITOOL_HOME="$scratch/home"
    DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" "$program")

fail() { echo "FAILED: $1" >&2; cat home/data/logs/* >&2 2>/dev/null; exit 1; }
accepted() {
    "${lexitool[@]}" export "home/data/sample/Sample Dictionary.lexi" accepted.tsv >/dev/null 2>&1 &&
        grep -c accepted accepted.tsv
}

"${lexitool[@]}" demo --output demo.tsv --project demo.lexi
grep -q $'^पानी\tपाणी\t' demo.tsv || fail "the demo's dictionary lacks पानी–पाणी"
for book in book.pdf book.docx book.html book.ifo book.xlsx book.lift; do
    "${lexitool[@]}" export demo.lexi "$book" && [[ -s $book ]] || fail "the demo could not be written as $book"
done

"${lexitool[@]}" demo &
running=$!
window=$(timeout 180 xdotool search --sync --onlyvisible --name '^Sample') || fail "the sample did not open"
xdotool windowfocus --sync "$window"
for _ in {1..20}; do
    sleep 1
    xdotool key Return
    (($(accepted) + 0 >= 2)) && break
done
(($(accepted) + 0 >= 2)) || fail "accepting words in the window did not reach the export"
[[ -z $screenshot ]] || import -window root "$screenshot"

for page in 2 3 4; do
    xdotool key "ctrl+$page"
    sleep 1
done
xdotool key ctrl+q
timeout 30 tail --pid "$running" -f /dev/null || fail "the window did not close"
wait "$running" || fail "the window ended with an error"
[[ ! -e home/data/logs/errors.log ]] || fail "the window logged an error"
echo "The demo works in $1."
