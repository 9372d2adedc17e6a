/* cuda::std is the host's standard library, whose constexpr functions run on a device too. */
#pragma once

namespace cuda::std {
using namespace ::std;

template <class Value> __KP_BOTH constexpr void swap(Value &a, Value &b)
{
    Value old = ::std::move(a);
    a = ::std::move(b);
    b = ::std::move(old);
}
template <class To, class From> __KP_BOTH constexpr To bit_cast(const From &x) { return __builtin_bit_cast(To, x); }
}
