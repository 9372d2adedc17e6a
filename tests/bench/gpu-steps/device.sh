# shellcheck shell=bash disable=SC2034,SC2154
# Names the card, and what the backend makes of it.
seconds=5

run() {
    nvidia-smi --query-gpu=name,driver_version,clocks.max.sm --format=csv,noheader
    grep -E '"(name|arch|reason|compute_units|max_buffer_bytes)"' "$work/devices.json"
}
