// RUN: for kernel in search votes; do pipectl compile %s --backend vulkan --block 64 --kernel $kernel --emit=spirv -o $kernel.spv; done
// RUN: spirv-val --target-env vulkan1.2 search.spv && spirv-val --target-env vulkan1.2 votes.spv
// RUN: spirv-dis search.spv | FileCheck %s --check-prefix=SEARCH
// RUN: spirv-dis votes.spv | FileCheck %s --check-prefix=NARROW
// RUN: pipectl compile %s --backend vulkan --arch subgroup=64,+uniform-flow --block 64 --kernel votes --emit=spirv -o wide.spv
// RUN: spirv-val --target-env vulkan1.2 wide.spv
// RUN: spirv-dis wide.spv | FileCheck %s --check-prefix=WIDE
// RUN: not pipectl compile %s --backend vulkan --arch=-shuffle --kernel votes --emit=spirv -o none.spv 2>&1 | FileCheck %s --check-prefix=LACKS
// RUN: pipectl opt %s --backend vulkan --arch +cuts-loops --block 64 --kernel search --print-after=vulkan-check-loops 2>&1 | FileCheck %s --check-prefix=CUT

// Each way out of the loop is a branch to its merge block, with no flag between them.
// SEARCH: OpLoopMerge [[AFTER:%[0-9]+]]
// SEARCH-NOT: OpPhi
// SEARCH: OpBranch [[AFTER]]
// SEARCH-NOT: OpPhi
// SEARCH: OpBranchConditional {{.*}} [[AFTER]]
// CUT: "kp.trap"() {reason = "the kernel's loops ran past
__global__ void search(const int *in, int *out, int n)
{
    int i = 0;

    while (i < n && in[i] != threadIdx.x)
        i++;
    out[threadIdx.x] = i;
}

// NARROW-NOT: SubgroupLocalInvocationId
// NARROW: OpGroupNonUniformBallot
// NARROW-NEXT: OpCompositeExtract

// On 64 lanes, each half is a warp.
// WIDE: OpExecutionMode {{.*}} SubgroupUniformControlFlowKHR
// WIDE: [[FIRST:%[0-9]+]] = OpBitwiseAnd %uint {{.*}} %uint_4294967264
// WIDE-NEXT: [[LANE:%[0-9]+]] = OpBitwiseOr %uint {{.*}} [[FIRST]]
// WIDE-NEXT: OpGroupNonUniformShuffle {{.*}} [[LANE]]
// WIDE: [[VOTES:%[0-9]+]] = OpGroupNonUniformBallot
// WIDE: [[WARP:%[0-9]+]] = OpUDiv %uint {{.*}} %uint_32
// WIDE-NEXT: OpVectorExtractDynamic %uint [[VOTES]] [[WARP]]
__global__ void votes(int *data)
{
    // LACKS: control.cu:[[@LINE+1]]:{{.*}} error: this needs the subgroup operation 'shuffle'
    int other = __shfl_xor_sync(~0u, data[threadIdx.x], 1);

    data[threadIdx.x] = __ballot_sync(~0u, other > 0);
}
