# shellcheck shell=bash
# What the vulkan tests share: a choice of driver, the validation layer, and the conformance suite.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

unset KERNPIPE_VULKAN_TRAITS LP_NATIVE_VECTOR_WIDTH
export KERNPIPE_CACHE_DIR=$PWD/cache KERNPIPE_VULKAN_DUMP=$PWD/modules
export MESA_SHADER_CACHE_DISABLE=true NODEVICE_SELECT=1
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH=$PWD/layer.txt
mkdir modules
: >messages
cat >layer.txt <<'END'
khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
khronos_validation.disables = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT
khronos_validation.report_flags = error,warn,info
khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
khronos_validation.log_filename = stdout
END

# Ends the test: as a failure in CI, and elsewhere as a skip.
lacks() {
    if [[ ${CI:-} == true ]]; then
        tap_ok "$1 is installed" false
    else
        tap_skip "$1" "not installed; 'tools/dev test' installs it"
    fi
    tap_done
    exit
}

use_manifest() {
    export VK_DRIVER_FILES=$1 VK_ICD_FILENAMES=$1
}

# use_driver system|conda
use_driver() {
    local prefix=/usr what="the system's lavapipe" manifests
    if [[ $1 == conda ]]; then
        prefix=${KP_CONDA_LAVAPIPE:-$KP_SOURCE/build-lavapipe} what="lavapipe from conda-forge"
    fi
    manifests=("$prefix"/share/vulkan/icd.d/lvp_icd{."$(uname -m)",}.json)
    [[ -f ${manifests[0]} ]] || manifests=("${manifests[1]}")
    [[ -f ${manifests[0]} ]] || lacks "$what"
    use_manifest "${manifests[0]}"
    spirv_val=$(PATH=$prefix/bin:$PATH command -v spirv-val) || lacks spirv-val
    "$KP_BUILD/tests/vulkan/hazard" >hazard.log 2>&1
    (($? != 77)) || lacks "the Vulkan validation layer"
    tap_ok "the layer reports a hazard that was made on purpose" grep SYNC-HAZARD hazard.log
}

# relay LABEL REFUSALS COMMAND...: passes on the command's TAP, and keeps all else that it prints
# for `finish`. A refusal passes only if it matches the pattern REFUSALS, and one must.
relay() {
    local label=$1 refusals=$2 line status planned=-1 seen=0 refused=0
    shift 2
    "$@" >output 2>&1
    status=$?
    while IFS= read -r line; do
        if [[ $line =~ ^(ok|not\ ok)\ [0-9]+\ -\ (.*)$ ]]; then
            local verdict=${BASH_REMATCH[1]} name=${BASH_REMATCH[2]}
            if [[ $name == *' # SKIP unsupported: '* ]]; then
                [[ $refusals && ${name#*unsupported: } =~ $refusals ]] || verdict='not ok'
                name=${name/ \# SKIP unsupported:/ is refused:} refused=$((refused + 1))
            fi
            tap_count=$((tap_count + 1)) seen=$((seen + 1))
            echo "$verdict $tap_count - $label: $name"
        elif [[ $line =~ ^1\.\.([0-9]+)$ ]]; then
            planned=${BASH_REMATCH[1]}
        elif [[ $line == '#'* ]]; then
            echo "$line"
        else
            printf '%s\n' "$line" >>messages
        fi
    done <output
    tap_ok "$label: every case ran" test "$status:$seen" = "0:$planned"
    [[ -z $refusals ]] || tap_ok "$label: a refusal was reached" test "$refused" -gt 0
}

# conform LABEL REFUSALS [OPTION|NAME]...
conform() {
    relay "$1" "$2" "$KP_BUILD/tests/conformance/conformance" --backend vulkan "${@:3}"
    tap_ok "$1: the layer was on" grep -q 'Current Enables:.*SYNCHRONIZATION' output
}

device_arch() {
    VK_INSTANCE_LAYERS='' pipectl devices --backend vulkan --json |
        sed -n 's/.*"arch": *"\([^"]*\)".*/\1/p'
}

# with_subgroups SIZE COMMAND...: lavapipe's subgroups are as wide as its vectors.
with_subgroups() {
    local -x LP_NATIVE_VECTOR_WIDTH=$(($1 * 32))
    if [[ $(device_arch) == *"subgroup=$1,"* ]]; then
        "${@:2}"
    else
        tap_skip "subgroups of $1" "this driver does not offer them"
    fi
}

# conform_open LABEL FILE... -- NAME...: runs code that was compiled for no particular block shape.
conform_open() {
    local label=$1 arch
    arch=$(device_arch)
    mkdir -p open
    for ((;;)); do
        shift
        [[ $1 != -- ]] || break
        tap_ok "$label: $1 compiles" pipectl compile "$KP_SOURCE/tests/conformance/kernels/$1" \
            --backend vulkan --arch "$arch" -o "open/$1.kpb"
    done
    conform "$label" '' --bundles open "${@:2}"
}

# Nothing but the lines with which the layer starts.
layer_is_silent() {
    ! grep -vE '[Cc]reate[Ii]nstance-status-message|^ *(Settings File|Current (En|Dis)ables|Objects):' \
        messages | grep -vE '^ *(\[0\] .*|)$' | head -n 40 | grep .
}

modules_are_valid() {
    local module status=0
    for module in modules/*.spv; do
        "$spirv_val" --target-env vulkan1.2 --scalar-block-layout "$module" ||
            { echo "in $module" && status=1; }
    done
    return $status
}

finish() {
    tap_ok "the validation layer is silent" layer_is_silent
    tap_ok "every module passes spirv-val" modules_are_valid
    tap_done
}
