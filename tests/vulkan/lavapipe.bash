# shellcheck shell=bash
# What the vulkan tests share: a choice of driver, the validation layer, and the conformance suite.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

unset KP_MOCK_LANES KERNPIPE_VULKAN_TRAITS LP_NATIVE_VECTOR_WIDTH
export KERNPIPE_CACHE_DIR=$PWD/cache KERNPIPE_VULKAN_DUMP=$PWD/modules
export MESA_SHADER_CACHE_DISABLE=true NODEVICE_SELECT=1
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH=$PWD/layer.txt
export VK_LAYER_PATH=$PWD/layers
mkdir modules layers
: >messages

# configure_layer SETTING...: and says whether the layer then reports a hazard made on purpose.
configure_layer() {
    printf 'khronos_validation.%s\n' "$@" 'report_flags = error,warn' 'log_filename = stdout' \
        'debug_action = VK_DBG_LAYER_ACTION_LOG_MSG' >layer.txt
    "$KP_BUILD/tests/vulkan/hazard" 2>&1 | grep -E 'SYNC-HAZARD|WRITE_AFTER_WRITE hazard'
}

# An old layer ignores the new names of the settings, and a new one warns of the old names.
layer_sees_hazards() {
    configure_layer 'validate_sync = true' 'check_shaders_caching = false' ||
        configure_layer 'enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT' \
            'disables = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT'
}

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

# use_driver system|conda: with the layer and the spirv-val that are as new as the driver.
use_driver() {
    local prefix=/usr what="the system's lavapipe" manifest layer
    [[ $1 == system ]] ||
        prefix=${KP_CONDA_LAVAPIPE:-$KP_SOURCE/build-lavapipe} what="conda-forge's lavapipe"
    manifest=$prefix/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    [[ -f $manifest ]] || manifest=$prefix/share/vulkan/icd.d/lvp_icd.json
    [[ -f $manifest ]] || lacks "$what"
    use_manifest "$manifest"
    spirv_val=$prefix/bin/spirv-val
    [[ -x $spirv_val ]] || lacks "spirv-val for $what"
    layer=$prefix/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json
    [[ -f $layer ]] || lacks "the validation layer for $what"
    if [[ $1 == system ]]; then
        cp "$layer" layers
    else
        sed "s|\"libVkLayer|\"$prefix/lib/libVkLayer|" "$layer" >"layers/${layer##*/}"
    fi
    tap_ok "the layer reports a hazard that was made on purpose" layer_sees_hazards
}

# Keeps the layer and the spirv-val of the driver that was in use.
use_mock() {
    cat >mock.json <<END
{"file_format_version": "1.0.0",
 "ICD": {"library_path": "$KP_BUILD/tests/vulkan/.libs/libmock.so", "api_version": "1.2.0"}}
END
    use_manifest "$PWD/mock.json"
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
}

device_arch() {
    VK_INSTANCE_LAYERS='' pipectl devices --backend vulkan --json |
        sed -n 's/.*"arch": *"\([^"]*\)".*/\1/p'
}

# test_driver DRIVER [OPTION]...: the whole suite, and the tests of the application API.
test_driver() {
    local program
    use_driver "$1"
    conform conformance '' --strict "${@:2}"
    for program in launch queues; do
        KP_TEST_BACKEND=vulkan relay "$program" '' "$KP_BUILD/tests/unit/$program"
    done
}

layer_is_silent() {
    ! head -n 20 messages | grep .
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
