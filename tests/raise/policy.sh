# shellcheck shell=bash
# --raise and --emit=stablehlo on the command line, and the backend that runs only tensor ops.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

export KERNPIPE_PLUGIN_PATH=$KP_BUILD/tests/raise/.libs
cat >k.cu <<'END'
__global__ void scale(const float *x, int *y, float by, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = (x[i] + i) * by;
}
END
launch=(k.cu --grid 2 --block 4 zeros:f32:8 out:y.npy:i32:8 2 6)

# gives TEXT OPTION...: the launch says TEXT, and has the right result.
gives() {
    rm -f y.npy
    expect 0 "$1" pipectl run "${launch[@]}" -v "${@:2}" && holds y.npy '0 2 4 6 8 10 0 0'
}

holds() {
    same "$2" /usr/bin/python3 -c "import numpy; print(*numpy.load('$1').astype(int))"
}

phase() {
    pipectl pipeline "$@" | awk '$2 == "raise" { print $4 }' | xargs
}

exports() {
    pipectl compile "${launch[@]}" --emit=stablehlo -o k.mlir &&
        grep 'main(.*tensor<8xf32>.*tensor<8xi32>.*tensor<f32>.*) -> tensor<8xi32>' k.mlir &&
        ! grep -v 'stablehlo\.\|func\.\|^}' k.mlir
}

reads_back() {
    pipectl run k.mlir -b "$1" zeros:f32:8 zeros:i32:8 3 out:z.npy && holds z.npy '0 3 6 9 12 15 0 0'
}

tap_ok "raising is off by default" gives "raising is off" -b cpu
tap_ok "require raises" gives "is raised to element-wise" -b cpu --raise=require
tap_ok "auto says why it does not" gives "holds no product" -b cpu --raise=auto
tap_ok "a string may raise" gives "is raised to" -b cpu --raise=cse,raise
tap_ok "or not" gives "not raised by those passes" -b cpu --raise=cse
tap_ok "its failure is an error" expect 1 "holds no product" \
    pipectl run "${launch[@]}" -b cpu '--raise=raise{least_gain=1}'
tap_ok "a wrong policy is named" expect 1 "unknown pass 'atuo'" pipectl run "${launch[@]}" -b cpu --raise=atuo
tap_ok "a backend for tensors raises with no flag" gives "is raised to" -b tensors
tap_ok "and whatever the flag says" gives "is raised to" -b tensors --raise=auto
tap_ok "though a string applies" expect 1 "not raised by those passes" \
    pipectl run "${launch[@]}" -b tensors --raise=cse
tap_ok "it has no code without a launch" expect 1 "needs a launch" pipectl compile k.cu -b tensors -o k.kpb
tap_ok "the phase is empty by default" same "" phase -b cpu
tap_ok "pipeline shows it" same "raise{least_gain=150}" phase -b cpu --raise=auto
tap_ok "and a string's passes" same "cse raise" phase -b tensors --raise=cse,raise
tap_ok "and that of a backend for tensors" same raise phase -b tensors
tap_ok "the export is StableHLO alone" exports
tap_ok "it reads back" reads_back cpu
tap_ok "a backend for tensors runs such a file" reads_back tensors
tap_ok "only the export takes a launch" expect 2 "needs --emit=stablehlo" pipectl compile k.cu --grid 2 -o k.kpb
tap_done
