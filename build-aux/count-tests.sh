#!/bin/sh
# Prints the total of the last `make check` in a build folder. Automake counts programs, so this
# adds up the summaries of Check and pytest in their logs. Any other program is one test.
set -eu

find "$1" -name '*.trs' | sed 's/trs$/log/' | awk '
function count(word) {
    return match(line, "[0-9]+ " word) ? substr(line, RSTART) + 0 : 0
}
{
    good = bad = idle = 0
    while ((getline line < $0) > 0) {
        if (line ~ /^[0-9]+%: Checks: /) {
            split(line, part, /[:,] /)
            bad += part[5] + part[7]
            good += part[3] - part[5] - part[7]
        } else if (line ~ /^[0-9]+ (passed|failed|skipped|error).* in [0-9.]+s/) {
            good += count("passed"); bad += count("failed") + count("error"); idle += count("skipped")
        }
        verdict = line
    }
    close($0)
    if (verdict ~ /^SKIP/) idle += !idle
    else if (verdict !~ /^PASS/) bad += !bad
    else good += !(good + idle)
    passed += good; failed += bad; skipped += idle
}
END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
