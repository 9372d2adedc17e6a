/* Cooperative groups: the grid, the block, tiles of it and any set of a warp's lanes. */
#pragma once

namespace cooperative_groups {

/* Any group but the grid. One within a warp has the mask of its lanes. */
class thread_group {
  protected:
    unsigned __rank, __size, __mask;
    bool __is_block;

  public:
    __KP_DEVICE thread_group(unsigned rank, unsigned size, unsigned mask, bool is_block = false)
        : __rank(rank), __size(size), __mask(mask), __is_block(is_block) {}
    __KP_DEVICE unsigned thread_rank() const { return __rank; }
    __KP_DEVICE unsigned size() const { return __size; }
    __KP_DEVICE unsigned num_threads() const { return __size; }
    __KP_DEVICE unsigned __lanes() const { return __mask; }
    __KP_DEVICE bool is_valid() const { return true; }
    __KP_DEVICE void sync() const { __is_block ? __syncthreads() : __syncwarp(); }
};

struct thread_block : thread_group {
    __KP_DEVICE thread_block() : thread_group(thread_rank(), size(), ~0u, true) {}
    static __KP_DEVICE unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
    static __KP_DEVICE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static __KP_DEVICE unsigned num_threads() { return size(); }
    static __KP_DEVICE dim3 group_index() { return blockIdx; }
    static __KP_DEVICE dim3 thread_index() { return threadIdx; }
    static __KP_DEVICE dim3 dim_threads() { return blockDim; }
    static __KP_DEVICE dim3 group_dim() { return blockDim; }
    static __KP_DEVICE void sync() { __syncthreads(); }
};
template <unsigned = 1024, unsigned = 1024> struct block_tile_memory {};
template <class... Memory> __KP_DEVICE thread_block this_thread_block(Memory &...) { return {}; }

struct grid_group {
    typedef unsigned long long __count;
    static __KP_DEVICE __count block_rank() { return blockIdx.x + gridDim.x * (blockIdx.y + (__count)gridDim.y * blockIdx.z); }
    static __KP_DEVICE __count num_blocks() { return (__count)gridDim.x * gridDim.y * gridDim.z; }
    static __KP_DEVICE __count thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    static __KP_DEVICE __count size() { return num_blocks() * thread_block::size(); }
    static __KP_DEVICE __count num_threads() { return size(); }
    static __KP_DEVICE dim3 block_index() { return blockIdx; }
    static __KP_DEVICE dim3 dim_blocks() { return gridDim; }
    static __KP_DEVICE dim3 group_dim() { return gridDim; }
    static __KP_DEVICE dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
    static __KP_DEVICE dim3 thread_index()
    {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y, blockIdx.z * blockDim.z + threadIdx.z};
    }
    static __KP_DEVICE bool is_valid() { return false; }
    static __KP_DEVICE void sync() { __kp_refuse("grid sync is not supported"); }
};
__KP_DEVICE grid_group this_grid() { return {}; }

/* What the groups within a warp share. `Group` turns ranks into lanes, and masks back. */
template <class Group> class __warp_group : public thread_group {
    unsigned __meta_rank, __meta_size;
    __KP_DEVICE const Group &__self() const { return static_cast<const Group &>(*this); }

  public:
    __KP_DEVICE __warp_group(unsigned rank, unsigned size, unsigned mask, unsigned meta_rank, unsigned meta_size)
        : thread_group(rank, size, mask), __meta_rank(meta_rank), __meta_size(meta_size) {}
    __KP_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
    __KP_DEVICE unsigned meta_group_size() const { return __meta_size; }
    __KP_DEVICE void sync() const { __self().__lane_of(0), __syncwarp(); }
    template <class Value> __KP_DEVICE Value shfl(Value x, unsigned rank) const
    {
        return __kp_read_lane(x, __self().__lane_of(rank % __size));
    }
    template <class Value> __KP_DEVICE Value shfl_up(Value x, unsigned by) const { return __read(x, __rank - by); }
    template <class Value> __KP_DEVICE Value shfl_down(Value x, unsigned by) const { return __read(x, __rank + by); }
    template <class Value> __KP_DEVICE Value shfl_xor(Value x, unsigned by) const { return __read(x, __rank ^ by); }
    template <class Value> __KP_DEVICE Value __read(Value x, unsigned rank) const
    {
        return __kp_read_lane(x, __self().__lane_of(rank < __size ? rank : __rank));
    }
    __KP_DEVICE unsigned ballot(int vote) const { return __self().__ranks_of(__ballot_sync(__mask, vote)); }
    __KP_DEVICE int any(int vote) const { return ballot(vote) != 0; }
    __KP_DEVICE int all(int vote) const { return ballot(!vote) == 0; }
    template <class Value> __KP_DEVICE unsigned match_any(Value x) const { return __self().__ranks_of(__match_any_sync(__mask, x)); }
    template <class Value> __KP_DEVICE unsigned match_all(Value x, int &same) const
    {
        return __self().__ranks_of(__match_all_sync(__mask, x, &same));
    }
};

__KP_DEVICE unsigned __tile_mask(unsigned size)
{
    return size >= warpSize ? ~0u : ((1u << size) - 1) << (__lane_id() & -size);
}

template <unsigned Size, class Parent = void> struct thread_block_tile : __warp_group<thread_block_tile<Size, Parent>> {
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

    __KP_DEVICE thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : __warp_group<thread_block_tile>(thread_block::thread_rank() % Size, Size, __tile_mask(Size), meta_rank, meta_size) {}
    template <class Other> __KP_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : thread_block_tile(tile.meta_group_rank(), tile.meta_group_size()) {}
    static __KP_DEVICE constexpr unsigned size() { return Size; }
    static __KP_DEVICE constexpr unsigned num_threads() { return Size; }
    static __KP_DEVICE unsigned __lane_of(unsigned rank)
    {
        if (Size > warpSize)
            __kp_refuse("working together in a tile of more than 32 threads is not supported");
        return Size == warpSize ? rank : (__lane_id() & -Size) + rank;
    }
    static __KP_DEVICE unsigned __ranks_of(unsigned lanes) { return lanes >> __lane_of(0); }
};

struct coalesced_group : __warp_group<coalesced_group> {
    __KP_DEVICE explicit coalesced_group(unsigned mask, unsigned meta_rank = 0, unsigned meta_size = 1)
        : __warp_group(__popc(mask & ((1u << __lane_id()) - 1)), __popc(mask), mask, meta_rank, meta_size) {}
    template <unsigned Size, class Parent> __KP_DEVICE coalesced_group(const thread_block_tile<Size, Parent> &tile)
        : coalesced_group(tile.__lanes(), tile.meta_group_rank(), tile.meta_group_size()) { tile.__lane_of(0); }
    __KP_DEVICE unsigned __lane_of(unsigned rank) const { return __fns(__mask, 0, rank + 1); }
    __KP_DEVICE unsigned __ranks_of(unsigned lanes) const
    {
        unsigned ranks = 0, bit = 1;
        for (unsigned rest = __mask; rest; rest &= rest - 1, bit <<= 1)
            ranks |= lanes & rest & -rest ? bit : 0;
        return ranks;
    }
};
__KP_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__KP_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

/* Partitions */
template <unsigned Size, class Parent> __KP_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}
__KP_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    unsigned tile = parent.thread_rank() / size;
    return coalesced_group(__match_any_sync(parent.__lanes(), tile), tile, (parent.size() + size - 1) / size);
}
template <class Parent> __KP_DEVICE thread_group tiled_partition(const Parent &parent, unsigned size)
{
    unsigned rank = parent.thread_rank() & (size - 1);
    if (size > warpSize)
        __trap();
    return {rank, min(size, parent.size() - (parent.thread_rank() - rank)), __tile_mask(size)};
}
template <class Label> __KP_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label)
{
    unsigned mask = __match_any_sync(parent.__lanes(), label), first = mask & -mask;
    unsigned firsts = __ballot_sync(parent.__lanes(), first == 1u << __lane_id());
    return coalesced_group(mask, __popc(firsts & (first - 1)), __popc(firsts));
}
__KP_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side)
{
    unsigned ones = __ballot_sync(parent.__lanes(), side);
    return coalesced_group(side ? ones : parent.__lanes() & ~ones, side, 2);
}

/* Collectives */
template <class Group> __KP_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __KP_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> __KP_DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __KP_DEVICE auto group_size(const Group &group) { return group.size(); }

#define __KP_COMBINER(name, formula) \
    template <class Value> struct name { __KP_DEVICE Value operator()(Value a, Value b) const { return formula; } };
__KP_COMBINER(plus, a + b)
__KP_COMBINER(less, b < a ? b : a)
__KP_COMBINER(greater, a < b ? b : a)
__KP_COMBINER(bit_and, a & b)
__KP_COMBINER(bit_or, a | b)
__KP_COMBINER(bit_xor, a ^ b)

template <class Group, class Value, class Combine = plus<Value>>
__KP_DEVICE Value inclusive_scan(const Group &group, Value x, Combine combine = {})
{
    constexpr bool is_tile = !__is_same(Group, coalesced_group);
    for (unsigned step = 1; step < (is_tile ? group.size() : warpSize); step *= 2) {
        Value earlier = group.shfl_up(x, step);
        if (group.thread_rank() >= step)
            x = combine(x, earlier);
    }
    return x;
}
template <class Group, class Value, class Combine = plus<Value>>
__KP_DEVICE Value exclusive_scan(const Group &group, Value x, Combine combine = {})
{
    Value earlier = group.shfl_up(inclusive_scan(group, x, combine), 1);
    return group.thread_rank() ? earlier : Value{};
}
template <unsigned Size, class Parent, class Value, class Combine>
__KP_DEVICE Value reduce(const thread_block_tile<Size, Parent> &tile, Value x, Combine combine)
{
    for (unsigned step = Size / 2; step > 0; step /= 2)
        x = combine(x, tile.shfl_xor(x, step));
    return x;
}
template <class Value, class Combine> __KP_DEVICE Value reduce(const coalesced_group &group, Value x, Combine combine)
{
    return __kp_fold_lanes(group.__lanes(), x, combine);
}

template <class Group, class Function, class... Arguments>
__KP_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}
template <class Group, class Function, class... Arguments>
__KP_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
{
    decltype(function(static_cast<Arguments &&>(arguments)...)) result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

/* Copies are done at once, so waiting is meeting. */
template <class Group, class Element>
__KP_DEVICE void memcpy_async(const Group &group, Element *to, size_t room, const Element *from, size_t count)
{
    for (size_t i = group.thread_rank(); i < min(room, count); i += group.size())
        to[i] = from[i];
}
template <class Group, class Element>
__KP_DEVICE void memcpy_async(const Group &group, Element *to, const Element *from, size_t bytes)
{
    size_t count = 0;
    if constexpr (!__is_void(Element)) {
        memcpy_async(group, to, bytes / sizeof *to, from, bytes / sizeof *to);
        count = bytes - bytes % sizeof *to;
    }
    memcpy_async(group, (char *)to + count, bytes - count, (const char *)from + count, bytes - count);
}
template <class Group> __KP_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __KP_DEVICE void wait_prior(const Group &group) { group.sync(); }

namespace experimental {
using cooperative_groups::block_tile_memory, cooperative_groups::this_thread_block, cooperative_groups::tiled_partition;
}
}
