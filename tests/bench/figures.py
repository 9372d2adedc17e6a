"""Measures the cpu backend's figures, and turns the benchmark's JSON into tables and a chart."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from xml.sax.saxutils import escape

# Each with the C library's loops that together make the same accesses.
STREAMING = {
    "saxpy": ["read", "update"],
    "more/relu": ["copy"],
    "more/add_float4": ["read", "copy"],
    "reduction": ["read"],
    "stencil": ["copy"],
}
ACCESSES = {"read": 1, "copy": 2, "update": 2}
COMPUTE_BOUND = ["matmul_naive", "matmul_tiled", "nbody", "mandelbrot", "monte_carlo", "k_means"]
LAUNCHES = {
    "waited_us": "Launch and wait, one block, µs",
    "waited_64_blocks_us": "Launch and wait, 64 blocks, µs",
    "queued_us": "A queued launch, µs",
}
STARTS = {
    "cold_ms": "Source to first result, empty cache, ms",
    "warm_ms": "The same, warm cache, ms",
    "peak_mib": "Peak memory, children included, MiB",
}
START_MARK, END_MARK = "<!-- figures.py tables -->\n", "<!-- end -->\n"
WIDTH, NAME_WIDTH, LABEL_WIDTH, ROW, TOP = 410, 112, 48, 16, 52


def run_bench(options, arguments, **variables):
    with tempfile.NamedTemporaryFile() as report:
        command = [options.bench, "--json", report.name, "--seconds", options.seconds, *arguments]
        if subprocess.run([*command, "--size", options.size] if options.size else command,
                          env=os.environ | variables).returncode:
            sys.exit("figures.py: the benchmark failed")
        return json.load(report)


def fastest_peer(runs, *path):
    """The row of the run in which PoCL did best, so that its ratio comes from one process."""
    rows = []
    for run in runs:
        row = run
        for key in path:
            row = row[key]
        rows.append(row | {"version": run["devices"]["pocl"].rpartition("version ")[2].split("+")[0]})
    return min(rows, key=lambda row: row["pocl"])


def measure(options):
    parts = ["--peer=pocl", "--only=kernels", "--only=launch", "--only=startup"]
    runs = [run_bench(options, parts + options.kernel, OCL_ICD_VENDORS=folder) for folder in options.vendors]
    alone = ["--peer=none", "--only=kernels"]
    streams = run_bench(options, [*alone, "--only=memory", "--size=large", "--source=cu", "--more", *STREAMING])
    threads = [run_bench(options, alone + COMPUTE_BOUND, KERNPIPE_CPU_THREADS=count) for count in "12"]
    first = next(iter(runs[0]["startup"]))
    report = {
        "devices": [run["devices"] for run in runs],
        "kernels": {"ms": {name: fastest_peer(runs, "kernels", "ms", name) for name in runs[0]["kernels"]["ms"]}},
        "launch": {name: fastest_peer(runs, "launch", name) for name in LAUNCHES},
        "startup": {name: fastest_peer(runs, "startup", first, name) for name in STARTS},
        "memory_gb_s": streams["memory_gb_s"],
        "streaming_gb_s": {
            name: 1e-6 * part["bytes"][name] / row["kernpipe"]
            for part in (streams["kernels"], streams["kernels"]["more"])
            for name, row in part["ms"].items()
            if name in STREAMING
        },
        "threads_ms": {name: [run["kernels"]["ms"][name]["kernpipe"] for run in threads] for name in COMPUTE_BOUND},
    }
    options.output.write_text(json.dumps(report, indent=2) + "\n")
    print("\n" + tables_of(report), end="")


def short(number):
    """Three significant digits, or all that come before the point."""
    return f"{number:,.{max(0, 2 - math.floor(math.log10(number)))}f}"


def table(heading, rows):
    return "".join("| " + " | ".join(row) + " |\n" for row in [heading, ["---"] * len(heading), *rows])


def tables_of(report):
    def beside(name, row):
        return [name, short(row["kernpipe"]), short(row["pocl"]), row["version"], short(row["ratio"])]

    def streaming(name, rate):
        loops, memory = STREAMING[name], report["memory_gb_s"]
        bound = sum(ACCESSES[loop] for loop in loops) / sum(ACCESSES[loop] / memory[loop] for loop in loops)
        return [f"`{name}`", short(rate), " and ".join(loops), short(bound), f"{rate / bound:.0%}"]

    kernels = report["kernels"]["ms"]
    mean = geometric_mean(row["ratio"] for row in kernels.values())
    return "\n".join([
        table(["Kernel", "kernpipe, ms", "PoCL, ms", "Faster PoCL", "Ratio"],
              [beside(f"`{name}`", row) for name, row in kernels.items()]
              + [["Geometric mean", "", "", "", f"**{short(mean)}**"]]),
        table(["Figure", "kernpipe", "PoCL", "Better PoCL", "Ratio"],
              [beside(title, report["launch"][name]) for name, title in LAUNCHES.items()]
              + [beside(title, report["startup"][name]) for name, title in STARTS.items()]),
        table(["Streaming", "GB/s", "Beside the C library's", "GB/s", "Share"],
              [streaming(name, rate) for name, rate in report["streaming_gb_s"].items()]),
        table(["Compute-bound", "1 thread, ms", "2 threads, ms", "Gain"],
              [[f"`{name}`", short(one), short(two), f"{one / two:.2f}"]
               for name, (one, two) in report["threads_ms"].items()]),
    ])


def tables(options):
    text = tables_of(json.loads(options.report.read_text()))
    if not options.into:
        print(text, end="")
        return
    before, _, rest = options.into.read_text(encoding="utf-8").partition(START_MARK)
    _, found, after = rest.partition(END_MARK)
    if not found:
        sys.exit(f"figures.py: {options.into} lacks the lines {START_MARK.strip()} and {END_MARK.strip()}")
    options.into.write_text(f"{before}{START_MARK}\n{text}\n{END_MARK}{after}", encoding="utf-8")


def panel(title, ratios):
    """Bars start at parity, on a logarithmic scale, so that half and double are equally long."""
    low, high = math.log(min(1, *ratios.values())), math.log(max(2, *ratios.values()))

    def place(ratio):
        return NAME_WIDTH + (WIDTH - NAME_WIDTH - LABEL_WIDTH) * (math.log(ratio) - low) / (high - low)

    yield f'<text y="16" font-size="14" font-weight="bold">{escape(title)}</text>'
    yield f'<text y="33">Times as fast, on a log scale. Geometric mean: {geometric_mean(ratios.values()):.3g}</text>'
    for index, (name, ratio) in enumerate(sorted(ratios.items(), key=lambda item: -item[1])):
        left, right = sorted([place(1), place(ratio)])
        y = TOP + ROW * index
        yield (f'<text x="{NAME_WIDTH - 8}" y="{y + 4}" text-anchor="end">{escape(name)}</text>'
               f'<rect x="{left:.1f}" y="{y - 5}" width="{right - left:.1f}" height="11" '
               f'fill="{"#3987e5" if ratio >= 1 else "#d9752b"}"/>'
               f'<text x="{right + 5:.1f}" y="{y + 4}">{ratio:.{2 if ratio < 10 else 1}f}</text>')
    bottom = TOP + ROW * len(ratios) - 6
    yield f'<path d="M{place(1):.1f} {TOP - 9}V{bottom}" stroke="#7a828c"/>'
    yield f'<text x="{place(1):.1f}" y="{bottom + 13}" text-anchor="middle">1</text>'


def chart(options):
    lines, rows = [], 0
    for index, (title, path) in enumerate(options.panel):
        kernels = json.loads(Path(path).read_text())["kernels"]["ms"]
        if not all("ratio" in row for row in kernels.values()):
            sys.exit(f"figures.py: {path} has a kernel with no ratio to a peer")
        ratios = {name: row["ratio"] for name, row in kernels.items()}
        lines += [f'<g transform="translate({WIDTH * index + 4})">', *panel(title, ratios), "</g>"]
        rows = max(rows, len(ratios))
    width, height = WIDTH * len(options.panel), TOP + ROW * rows + 12
    # This grey is as readable on white as on black.
    options.output.write_text("\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="12" fill="#737b85">', *lines, "</svg>\n"]), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("measure", help="run the benchmark, and print the tables")
    command.set_defaults(run=measure)
    command.add_argument("bench", help="the benchmark's program")
    command.add_argument("vendors", nargs="+", help="for each PoCL, the folder of its .icd file")
    command.add_argument("-o", "--output", type=Path, required=True, help="the JSON to write")
    command.add_argument("--seconds", default="0.4", help="how long to repeat each kernel")
    command.add_argument("--size", help="one size for every part")
    command.add_argument("--kernel", action="append", default=[], help="compare only these with PoCL")

    command = commands.add_parser("tables", help="print the tables of what measure wrote")
    command.set_defaults(run=tables)
    command.add_argument("report", type=Path)
    command.add_argument("--into", type=Path, help="replace them in this page")

    command = commands.add_parser("chart", help="draw ratios to a peer, from measure's JSON or the benchmark's")
    command.set_defaults(run=chart)
    command.add_argument("--panel", nargs=2, action="append", required=True, metavar=("TITLE", "JSON"))
    command.add_argument("-o", "--output", type=Path, required=True, help="the SVG to write")

    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
