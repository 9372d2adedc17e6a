# shellcheck shell=bash
# The benchmark runs, and notices a wrong result. Nothing here judges a time.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

bench=("$KP_BUILD/tests/bench/bench" --size small)
export POCL_CACHE_DIR=$PWD/pocl

reports_every_part() {
    "${bench[@]}" --peer none --json all.json || return
    /usr/bin/python3 -c '
import json
report = json.load(open("all.json"))
assert len(report["kernels"]["ms"]) >= 22 and report["kernels"]["geometric_mean"]["kernpipe"] > 0
assert report["launch"]["waited_us"]["kernpipe"] > 0
assert report["startup"]["saxpy"]["process_mib"]["kernpipe"] > 1
assert report["growth"]["barriers"]["growth"] > 0'
}

refuses_a_wrong_result() {
    sed 's/+ y/- y/' "$KP_SOURCE/tests/bench/kernels/saxpy.cl" >saxpy.cl
    ! "${bench[@]}" --peer none --kernels . saxpy 2>errors && grep 'gave a wrong result' errors
}

runs_a_bundle() {
    pipectl compile "$KP_SOURCE/tests/bench/kernels/scan.cu" --backend cpu -o scan.kpb &&
        "${bench[@]}" --peer none --kernels . --source kpb scan
}

compares_pipelines_by_the_device_clock() {
    local passes
    passes=$(pipectl pipeline --backend cpu --string) &&
        "${bench[@]}" --peer none --device-clock --passes "rolled=${passes//,unroll,/,}" \
            --json device.json saxpy &&
        grep '"rolled"' device.json && grep '"saxpy_share"' device.json
}

draws_a_chart() {
    echo '{"kernels": {"ms": {"slow": {"ratio": 0.5}, "fast": {"ratio": 4}}}}' >ratios.json
    /usr/bin/python3 "$KP_SOURCE/tests/bench/figures.py" chart --panel 'a <b>' ratios.json -o chart.svg &&
        /usr/bin/python3 -c '
from xml.etree import ElementTree
chart = ElementTree.parse("chart.svg")
fast, slow = ({key: float(bar.get(key)) for key in ("x", "width")} for bar in chart.iterfind(".//{*}rect"))
assert abs(fast["width"] - 2 * slow["width"]) < 0.2 and abs(slow["x"] + slow["width"] - fast["x"]) < 0.2
assert chart.find(".//{*}text").text == "a <b>"'
}

tap_ok "the chart's bars grow from parity, on a log scale" draws_a_chart
tap_ok "the device's clock times several pipelines" compares_pipelines_by_the_device_clock
tap_ok "every part is reported" reports_every_part
tap_ok "a wrong result fails the run" refuses_a_wrong_result
tap_ok "kernels can come from bundles" runs_a_bundle

"${bench[@]}" --peer pocl --json peer.json saxpy >peer.log 2>&1
if (($? == 77)); then
    tap_skip "PoCL runs beside kernpipe" "$(tail -n 1 peer.log)"
else
    tap_ok "PoCL runs beside kernpipe" grep '"ratio"' peer.log peer.json
fi
tap_done
