# shellcheck shell=bash disable=SC2034,SC2154
# A sample of the conformance suite under the validation layer, with its synchronisation checks.
seconds=8

pack() {
    local layer
    layer=$(PATH=$PATH:/sbin ldconfig -p | awk '/libVkLayer_khronos_validation/ && !n++ { print $NF }')
    carry lib "${layer:?the Vulkan validation layers are not installed}"
    mkdir -p "$kit/layers"
    cp /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json "$kit/layers"
}

run() {
    export VK_LAYER_PATH=$kit/layers VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
    # A layer from before 2024 does not know those extensions.
    export VK_LOADER_DEBUG=layer KERNPIPE_VULKAN_TRAITS=${KERNPIPE_VULKAN_TRAITS-},-reconvergence,-matrix,-matrix-bf16
    in_shares tap 4 conform launch atomics/ warps/ &&
        grep -q 'Insert.* layer .*VK_LAYER_KHRONOS_validation' tap.* &&
        ! grep -q 'Validation \(Error\|Warning\)' tap.*
}

report() {
    tally tap.*
    echo "$(cat tap.* | grep -c 'Validation \(Error\|Warning\)') validation messages"
}
