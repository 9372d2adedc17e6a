/* What no backend has. It is declared so that only a kernel that uses it is refused, by name. */
#pragma once

template <class T> __KP_DEVICE T __kp_refused(const char *reason)
{
    __kp_refuse(reason);
    return T();
}

struct textureReference {
    int normalized, filterMode, addressMode[3];
};
template <class T, int = 1, int = 0>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
    texture(int = 0, int = 0, int = 0) {}
};
template <class T, int = 1> struct __attribute__((device_builtin_surface_type)) surface {};
template <class T, int Mode> struct __kp_texel { typedef T type; };
template <class T> struct __kp_texel<T, 1> {
    template <class U> static float4 like(U *, decltype(U::w) * = 0);
    template <class U> static float2 like(U *, __KP_IF(sizeof(U) == 2 * sizeof(U::y), void) * = 0);
    static float like(...);
    typedef decltype(like((T *)0)) type;
};

#define __KP_NO_TEXTURES(name) #name ": textures and surfaces are not supported"
#define __KP_FETCH(name)                                                                        \
    template <class T, class... Place> __KP_DEVICE T name(cudaTextureObject_t, Place...)        \
    {                                                                                           \
        return __kp_refused<T>(__KP_NO_TEXTURES(name));                                         \
    }                                                                                           \
    template <class T, class... Place> __KP_DEVICE void name(T *, Place...)                     \
    {                                                                                           \
        __kp_refuse(__KP_NO_TEXTURES(name));                                                    \
    }                                                                                           \
    template <class T, int Shape, int Mode, class... Place>                                     \
    __KP_DEVICE auto name(texture<T, Shape, Mode>, Place...)                                   \
    {                                                                                           \
        return __kp_refused<typename __kp_texel<T, Mode>::type>(__KP_NO_TEXTURES(name));        \
    }
#define __KP_TEXTURE_SHAPE(shape)                                                               \
    __KP_FETCH(tex##shape) __KP_FETCH(tex##shape##Lod) __KP_FETCH(tex##shape##Grad)             \
    __KP_FETCH(surf##shape##read)                                                               \
    template <class... Arguments> __KP_DEVICE void surf##shape##write(const Arguments &...)     \
    {                                                                                           \
        __kp_refuse(__KP_NO_TEXTURES(surf##shape##write));                                      \
    }
__KP_TEXTURE_SHAPE(1D) __KP_TEXTURE_SHAPE(2D) __KP_TEXTURE_SHAPE(3D) __KP_TEXTURE_SHAPE(1DLayered)
__KP_TEXTURE_SHAPE(2DLayered) __KP_TEXTURE_SHAPE(Cubemap) __KP_TEXTURE_SHAPE(CubemapLayered)
__KP_FETCH(tex1Dfetch)
__KP_FETCH(tex2Dgather)

#define __KP_SPACE_TEST(name)                                                                   \
    __KP_DEVICE unsigned name(const void *)                                                     \
    {                                                                                           \
        return __kp_refused<int>(#name ": asking for a pointer's space is not supported");      \
    }
__KP_SPACE_TEST(__isGlobal) __KP_SPACE_TEST(__isShared) __KP_SPACE_TEST(__isConstant) __KP_SPACE_TEST(__isLocal)
__KP_DEVICE size_t __cvta_generic_to_shared(const void *)
{
    return __kp_refused<int>("__cvta_generic_to_shared serves inline PTX, which is not supported");
}
