/* The host's runtime API, so that files which use it are read in one go. Nothing defines it.
 * Included once for each spelling: __KP_API(name) puts cuda or hip in front of a name. */

typedef enum __KP_API(Error) {
    __KP_API(Success), __KP_API(ErrorInvalidValue), __KP_API(ErrorMemoryAllocation),
    __KP_API(ErrorInitializationError), __KP_API(ErrorCudartUnloading),
    __KP_API(ErrorInvalidConfiguration) = 9, __KP_API(ErrorInvalidPitchValue) = 12,
    __KP_API(ErrorInvalidSymbol), __KP_API(ErrorInvalidDevicePointer) = 17,
    __KP_API(ErrorInvalidMemcpyDirection) = 21, __KP_API(ErrorInsufficientDriver) = 35,
    __KP_API(ErrorInvalidDeviceFunction) = 98, __KP_API(ErrorNoDevice) = 100,
    __KP_API(ErrorInvalidDevice), __KP_API(ErrorInvalidResourceHandle) = 400,
    __KP_API(ErrorNotReady) = 600, __KP_API(ErrorIllegalAddress) = 700,
    __KP_API(ErrorLaunchOutOfResources), __KP_API(ErrorLaunchTimeout),
    __KP_API(ErrorPeerAccessAlreadyEnabled) = 704, __KP_API(ErrorPeerAccessNotEnabled),
    __KP_API(ErrorAssert) = 710, __KP_API(ErrorLaunchFailure) = 719,
    __KP_API(ErrorNotSupported) = 801, __KP_API(ErrorUnknown) = 999
} __KP_API(Error_t);
enum __KP_API(MemcpyKind) {
    __KP_API(MemcpyHostToHost), __KP_API(MemcpyHostToDevice), __KP_API(MemcpyDeviceToHost),
    __KP_API(MemcpyDeviceToDevice), __KP_API(MemcpyDefault)
};
enum __KP_API(MemoryType) {
    __KP_API(MemoryTypeUnregistered), __KP_API(MemoryTypeHost), __KP_API(MemoryTypeDevice),
    __KP_API(MemoryTypeManaged)
};
enum __KP_API(MemoryAdvise) {
    __KP_API(MemAdviseSetReadMostly) = 1, __KP_API(MemAdviseUnsetReadMostly),
    __KP_API(MemAdviseSetPreferredLocation), __KP_API(MemAdviseUnsetPreferredLocation),
    __KP_API(MemAdviseSetAccessedBy), __KP_API(MemAdviseUnsetAccessedBy)
};
enum __KP_API(FuncCache) {
    __KP_API(FuncCachePreferNone), __KP_API(FuncCachePreferShared), __KP_API(FuncCachePreferL1),
    __KP_API(FuncCachePreferEqual)
};
enum __KP_API(FuncAttribute) {
    __KP_API(FuncAttributeMaxDynamicSharedMemorySize) = 8,
    __KP_API(FuncAttributePreferredSharedMemoryCarveout)
};
enum __KP_API(SharedMemConfig) {
    __KP_API(SharedMemBankSizeDefault), __KP_API(SharedMemBankSizeFourByte),
    __KP_API(SharedMemBankSizeEightByte)
};
enum __KP_API(Limit) {
    __KP_API(LimitStackSize), __KP_API(LimitPrintfFifoSize), __KP_API(LimitMallocHeapSize),
    __KP_API(LimitDevRuntimeSyncDepth), __KP_API(LimitDevRuntimePendingLaunchCount)
};
enum __KP_API(ComputeMode) {
    __KP_API(ComputeModeDefault), __KP_API(ComputeModeExclusive),
    __KP_API(ComputeModeProhibited), __KP_API(ComputeModeExclusiveProcess)
};
enum __KP_API(StreamCaptureMode) {
    __KP_API(StreamCaptureModeGlobal), __KP_API(StreamCaptureModeThreadLocal),
    __KP_API(StreamCaptureModeRelaxed)
};
enum __KP_API(DeviceAttr) {
    __KP_API(DevAttrMaxThreadsPerBlock) = 1, __KP_API(DevAttrMaxBlockDimX),
    __KP_API(DevAttrMaxBlockDimY), __KP_API(DevAttrMaxBlockDimZ), __KP_API(DevAttrMaxGridDimX),
    __KP_API(DevAttrMaxGridDimY), __KP_API(DevAttrMaxGridDimZ),
    __KP_API(DevAttrMaxSharedMemoryPerBlock), __KP_API(DevAttrTotalConstantMemory),
    __KP_API(DevAttrWarpSize), __KP_API(DevAttrMaxPitch), __KP_API(DevAttrMaxRegistersPerBlock),
    __KP_API(DevAttrClockRate), __KP_API(DevAttrMultiProcessorCount) = 16,
    __KP_API(DevAttrIntegrated) = 18, __KP_API(DevAttrCanMapHostMemory),
    __KP_API(DevAttrComputeMode), __KP_API(DevAttrMemoryClockRate) = 36,
    __KP_API(DevAttrGlobalMemoryBusWidth), __KP_API(DevAttrL2CacheSize),
    __KP_API(DevAttrMaxThreadsPerMultiProcessor), __KP_API(DevAttrComputeCapabilityMajor) = 75,
    __KP_API(DevAttrComputeCapabilityMinor),
    __KP_API(DevAttrMaxSharedMemoryPerMultiprocessor) = 81, __KP_API(DevAttrManagedMemory) = 83,
    __KP_API(DevAttrConcurrentManagedAccess) = 89, __KP_API(DevAttrCooperativeLaunch) = 95,
    __KP_API(DevAttrMaxSharedMemoryPerBlockOptin) = 97
};
enum __KP_API(ChannelFormatKind) {
    __KP_API(ChannelFormatKindSigned), __KP_API(ChannelFormatKindUnsigned),
    __KP_API(ChannelFormatKindFloat), __KP_API(ChannelFormatKindNone)
};
enum __KP_API(ResourceType) {
    __KP_API(ResourceTypeArray), __KP_API(ResourceTypeMipmappedArray),
    __KP_API(ResourceTypeLinear), __KP_API(ResourceTypePitch2D)
};
enum __KP_API(TextureAddressMode) {
    __KP_API(AddressModeWrap), __KP_API(AddressModeClamp), __KP_API(AddressModeMirror),
    __KP_API(AddressModeBorder)
};
enum __KP_API(TextureFilterMode) {
    __KP_API(FilterModePoint), __KP_API(FilterModeLinear)
};
enum __KP_API(TextureReadMode) {
    __KP_API(ReadModeElementType), __KP_API(ReadModeNormalizedFloat)
};
enum __KP_API(SurfaceBoundaryMode) {
    __KP_API(BoundaryModeZero), __KP_API(BoundaryModeClamp), __KP_API(BoundaryModeTrap)
};
/* Flags */
enum {
    __KP_API(HostAllocDefault) = 0, __KP_API(HostAllocPortable) = 1,
    __KP_API(HostAllocMapped) = 2, __KP_API(HostAllocWriteCombined) = 4,
    __KP_API(HostRegisterDefault) = 0, __KP_API(HostRegisterPortable) = 1,
    __KP_API(HostRegisterMapped) = 2, __KP_API(StreamDefault) = 0,
    __KP_API(StreamNonBlocking) = 1, __KP_API(EventDefault) = 0,
    __KP_API(EventBlockingSync) = 1, __KP_API(EventDisableTiming) = 2,
    __KP_API(DeviceScheduleAuto) = 0, __KP_API(DeviceScheduleSpin) = 1,
    __KP_API(DeviceScheduleYield) = 2, __KP_API(DeviceScheduleBlockingSync) = 4,
    __KP_API(DeviceMapHost) = 8, __KP_API(MemAttachGlobal) = 1, __KP_API(MemAttachHost) = 2,
    __KP_API(MemAttachSingle) = 4, __KP_API(CpuDeviceId) = -1, __KP_API(ArrayDefault) = 0,
    __KP_API(ArrayLayered) = 1, __KP_API(ArraySurfaceLoadStore) = 2,
    __KP_API(TextureType1D) = 1, __KP_API(TextureType2D) = 2, __KP_API(TextureType3D) = 3,
    __KP_API(TextureType2DLayered) = 0xf2, __KP_API(SharedmemCarveoutMaxShared) = 100
};

typedef struct __KP_API(Stream_st) *__KP_API(Stream_t);
typedef struct __KP_API(Event_st) *__KP_API(Event_t);
typedef struct __KP_API(Graph_st) *__KP_API(Graph_t);
typedef struct __KP_API(GraphExec_st) *__KP_API(GraphExec_t);
typedef struct __KP_API(GraphNode_st) *__KP_API(GraphNode_t);
typedef struct __KP_API(Array) *__KP_API(Array_t);
typedef unsigned long long __KP_API(TextureObject_t), __KP_API(SurfaceObject_t);
typedef void (*__KP_API(HostFn_t))(void *);
typedef void (*__KP_API(StreamCallback_t))(__KP_API(Stream_t), __KP_API(Error_t), void *);
extern const __KP_API(Stream_t) __KP_API(StreamLegacy), __KP_API(StreamPerThread);

struct __KP_DEVICE_PROPERTIES {
    char name[256], gcnArchName[256];
    size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        maxSharedMemoryPerMultiProcessor, totalConstMem, memPitch, textureAlignment;
    int maxThreadsDim[3], maxGridSize[3], maxTexture1D, maxTexture2D[2], maxTexture3D[3];
    int major, minor, warpSize, regsPerBlock, regsPerMultiprocessor, maxThreadsPerBlock,
        maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, multiProcessorCount, clockRate,
        memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, deviceOverlap,
        asyncEngineCount, concurrentKernels, kernelExecTimeoutEnabled, integrated, canMapHostMemory,
        computeMode, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, unifiedAddressing,
        managedMemory, concurrentManagedAccess, pageableMemoryAccess, isMultiGpuBoard,
        streamPrioritiesSupported, cooperativeLaunch;
};
struct __KP_API(FuncAttributes) {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};
struct __KP_API(PointerAttributes) { __KP_API(MemoryType) type; int device; void *devicePointer, *hostPointer; };
struct __KP_API(Extent) { size_t width, height, depth; };
struct __KP_API(Pos) { size_t x, y, z; };
struct __KP_API(PitchedPtr) { void *ptr; size_t pitch, xsize, ysize; };
struct __KP_API(Memcpy3DParms) {
    __KP_API(Array_t) srcArray; __KP_API(Pos) srcPos; __KP_API(PitchedPtr) srcPtr;
    __KP_API(Array_t) dstArray; __KP_API(Pos) dstPos; __KP_API(PitchedPtr) dstPtr;
    __KP_API(Extent) extent; __KP_API(MemcpyKind) kind;
};
struct __KP_API(ChannelFormatDesc) { int x, y, z, w; __KP_API(ChannelFormatKind) f; };
struct __KP_API(ResourceDesc) {
    __KP_API(ResourceType) resType;
    union {
        struct { __KP_API(Array_t) array; } array;
        struct { void *devPtr; __KP_API(ChannelFormatDesc) desc; size_t sizeInBytes; } linear;
        struct { void *devPtr; __KP_API(ChannelFormatDesc) desc; size_t width, height, pitchInBytes; } pitch2D;
    } res;
};
struct __KP_API(TextureDesc) {
    __KP_API(TextureAddressMode) addressMode[3];
    __KP_API(TextureFilterMode) filterMode;
    __KP_API(TextureReadMode) readMode;
    int sRGB; float borderColor[4]; int normalizedCoords;
};

#define __KP_MAKER(type) __KP_MAKER_OF(type)
#define __KP_MAKER_OF(type) type make_##type
__KP_MAKER(__KP_API(Extent))(size_t, size_t, size_t);
__KP_MAKER(__KP_API(Pos))(size_t, size_t, size_t);
__KP_MAKER(__KP_API(PitchedPtr))(void *, size_t, size_t, size_t);
const char *__KP_API(GetErrorString)(__KP_API(Error_t)), *__KP_API(GetErrorName)(__KP_API(Error_t));
__KP_API(ChannelFormatDesc) __KP_API(CreateChannelDesc)(int, int, int, int, __KP_API(ChannelFormatKind));
template <class Texel> __KP_API(ChannelFormatDesc) __KP_API(CreateChannelDesc)();

#define __KP_CALL(name) __KP_API(Error_t) __KP_API(name)
#define __KP_STREAM __KP_API(Stream_t)
#define __KP_EVENT __KP_API(Event_t)
#define __KP_KIND __KP_API(MemcpyKind)

/* Devices */
__KP_CALL(GetLastError)();
__KP_CALL(PeekAtLastError)();
__KP_CALL(DeviceSynchronize)();
__KP_CALL(DeviceReset)();
__KP_CALL(ThreadSynchronize)();
__KP_CALL(ThreadExit)();
__KP_CALL(GetDevice)(int *);
__KP_CALL(SetDevice)(int);
__KP_CALL(GetDeviceCount)(int *);
__KP_CALL(SetDeviceFlags)(unsigned);
__KP_CALL(GetDeviceFlags)(unsigned *);
__KP_CALL(GetDeviceProperties)(__KP_DEVICE_PROPERTIES *, int);
__KP_CALL(ChooseDevice)(int *, const __KP_DEVICE_PROPERTIES *);
__KP_CALL(DeviceGetAttribute)(int *, __KP_API(DeviceAttr), int);
__KP_CALL(DeviceGetPCIBusId)(char *, int, int);
__KP_CALL(DeviceSetLimit)(__KP_API(Limit), size_t);
__KP_CALL(DeviceGetLimit)(size_t *, __KP_API(Limit));
__KP_CALL(DeviceSetCacheConfig)(__KP_API(FuncCache));
__KP_CALL(DeviceSetSharedMemConfig)(__KP_API(SharedMemConfig));
__KP_CALL(DeviceCanAccessPeer)(int *, int, int);
__KP_CALL(DeviceEnablePeerAccess)(int, unsigned);
__KP_CALL(DeviceDisablePeerAccess)(int);
__KP_CALL(DeviceGetStreamPriorityRange)(int *, int *);
__KP_CALL(DriverGetVersion)(int *);
__KP_CALL(RuntimeGetVersion)(int *);
__KP_CALL(ProfilerStart)();
__KP_CALL(ProfilerStop)();

/* Memory */
template <class Any> __KP_CALL(Malloc)(Any **, size_t);
template <class Any> __KP_CALL(MallocHost)(Any **, size_t);
template <class Any> __KP_CALL(HostAlloc)(Any **, size_t, unsigned);
template <class Any> __KP_CALL(MallocManaged)(Any **, size_t, unsigned = 1);
template <class Any> __KP_CALL(MallocAsync)(Any **, size_t, __KP_STREAM);
template <class Any> __KP_CALL(MallocPitch)(Any **, size_t *, size_t, size_t);
template <class Any> __KP_CALL(HostGetDevicePointer)(Any **, void *, unsigned);
__KP_CALL(Malloc3D)(__KP_API(PitchedPtr) *, __KP_API(Extent));
__KP_CALL(Free)(void *);
__KP_CALL(FreeHost)(void *);
__KP_CALL(FreeAsync)(void *, __KP_STREAM);
__KP_CALL(HostRegister)(void *, size_t, unsigned);
__KP_CALL(HostUnregister)(void *);
__KP_CALL(MemGetInfo)(size_t *, size_t *);
__KP_CALL(PointerGetAttributes)(__KP_API(PointerAttributes) *, const void *);
__KP_CALL(MemPrefetchAsync)(const void *, size_t, int, __KP_STREAM = 0);
__KP_CALL(MemAdvise)(const void *, size_t, __KP_API(MemoryAdvise), int);
__KP_CALL(Memset)(void *, int, size_t);
__KP_CALL(MemsetAsync)(void *, int, size_t, __KP_STREAM = 0);
__KP_CALL(Memset2D)(void *, size_t, int, size_t, size_t);
__KP_CALL(Memset3D)(__KP_API(PitchedPtr), int, __KP_API(Extent));
__KP_CALL(Memcpy)(void *, const void *, size_t, __KP_KIND);
__KP_CALL(MemcpyAsync)(void *, const void *, size_t, __KP_KIND, __KP_STREAM = 0);
__KP_CALL(Memcpy2D)(void *, size_t, const void *, size_t, size_t, size_t, __KP_KIND);
__KP_CALL(Memcpy2DAsync)(void *, size_t, const void *, size_t, size_t, size_t, __KP_KIND, __KP_STREAM = 0);
__KP_CALL(Memcpy3D)(const __KP_API(Memcpy3DParms) *);
__KP_CALL(Memcpy3DAsync)(const __KP_API(Memcpy3DParms) *, __KP_STREAM = 0);
__KP_CALL(MemcpyPeer)(void *, int, const void *, int, size_t);
__KP_CALL(MemcpyPeerAsync)(void *, int, const void *, int, size_t, __KP_STREAM = 0);

/* Variables */
template <class Any> __KP_CALL(MemcpyToSymbol)(const Any &, const void *, size_t, size_t = 0, __KP_KIND = __KP_API(MemcpyHostToDevice));
template <class Any> __KP_CALL(MemcpyFromSymbol)(void *, const Any &, size_t, size_t = 0, __KP_KIND = __KP_API(MemcpyDeviceToHost));
template <class Any> __KP_CALL(MemcpyToSymbolAsync)(const Any &, const void *, size_t, size_t = 0, __KP_KIND = __KP_API(MemcpyHostToDevice), __KP_STREAM = 0);
template <class Any> __KP_CALL(MemcpyFromSymbolAsync)(void *, const Any &, size_t, size_t = 0, __KP_KIND = __KP_API(MemcpyDeviceToHost), __KP_STREAM = 0);
template <class Any> __KP_CALL(GetSymbolAddress)(void **, const Any &);
template <class Any> __KP_CALL(GetSymbolSize)(size_t *, const Any &);

/* Streams, events and graphs */
__KP_CALL(StreamCreate)(__KP_STREAM *);
__KP_CALL(StreamCreateWithFlags)(__KP_STREAM *, unsigned);
__KP_CALL(StreamCreateWithPriority)(__KP_STREAM *, unsigned, int);
__KP_CALL(StreamDestroy)(__KP_STREAM);
__KP_CALL(StreamSynchronize)(__KP_STREAM);
__KP_CALL(StreamQuery)(__KP_STREAM);
__KP_CALL(StreamWaitEvent)(__KP_STREAM, __KP_EVENT, unsigned = 0);
__KP_CALL(StreamAddCallback)(__KP_STREAM, __KP_API(StreamCallback_t), void *, unsigned);
__KP_CALL(StreamAttachMemAsync)(__KP_STREAM, void *, size_t = 0, unsigned = 4);
__KP_CALL(LaunchHostFunc)(__KP_STREAM, __KP_API(HostFn_t), void *);
__KP_CALL(EventCreate)(__KP_EVENT *, unsigned = 0);
__KP_CALL(EventCreateWithFlags)(__KP_EVENT *, unsigned);
__KP_CALL(EventRecord)(__KP_EVENT, __KP_STREAM = 0);
__KP_CALL(EventSynchronize)(__KP_EVENT);
__KP_CALL(EventQuery)(__KP_EVENT);
__KP_CALL(EventElapsedTime)(float *, __KP_EVENT, __KP_EVENT);
__KP_CALL(EventDestroy)(__KP_EVENT);
__KP_CALL(StreamBeginCapture)(__KP_STREAM, __KP_API(StreamCaptureMode));
__KP_CALL(StreamEndCapture)(__KP_STREAM, __KP_API(Graph_t) *);
__KP_CALL(GraphCreate)(__KP_API(Graph_t) *, unsigned);
__KP_CALL(GraphInstantiate)(__KP_API(GraphExec_t) *, __KP_API(Graph_t), unsigned long long = 0);
__KP_CALL(GraphInstantiate)(__KP_API(GraphExec_t) *, __KP_API(Graph_t), __KP_API(GraphNode_t) *, char *, size_t);
__KP_CALL(GraphLaunch)(__KP_API(GraphExec_t), __KP_STREAM);
__KP_CALL(GraphExecDestroy)(__KP_API(GraphExec_t));
__KP_CALL(GraphDestroy)(__KP_API(Graph_t));

/* Kernels */
template <class Any> __KP_CALL(FuncSetCacheConfig)(Any *, __KP_API(FuncCache));
template <class Any> __KP_CALL(FuncSetSharedMemConfig)(Any *, __KP_API(SharedMemConfig));
template <class Any> __KP_CALL(FuncSetAttribute)(Any *, __KP_API(FuncAttribute), int);
template <class Any> __KP_CALL(FuncGetAttributes)(__KP_API(FuncAttributes) *, Any *);
template <class Any> __KP_CALL(LaunchKernel)(Any *, dim3, dim3, void **, size_t = 0, __KP_STREAM = 0);
template <class Any> __KP_CALL(LaunchCooperativeKernel)(Any *, dim3, dim3, void **, size_t = 0, __KP_STREAM = 0);
template <class Any> __KP_CALL(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, Any *, int, size_t);
template <class Any> __KP_CALL(OccupancyMaxPotentialBlockSize)(int *, int *, Any *, size_t = 0, int = 0);

/* Arrays and textures */
__KP_CALL(MallocArray)(__KP_API(Array_t) *, const __KP_API(ChannelFormatDesc) *, size_t, size_t = 0, unsigned = 0);
__KP_CALL(Malloc3DArray)(__KP_API(Array_t) *, const __KP_API(ChannelFormatDesc) *, __KP_API(Extent), unsigned = 0);
__KP_CALL(FreeArray)(__KP_API(Array_t));
__KP_CALL(MemcpyToArray)(__KP_API(Array_t), size_t, size_t, const void *, size_t, __KP_KIND);
__KP_CALL(Memcpy2DToArray)(__KP_API(Array_t), size_t, size_t, const void *, size_t, size_t, size_t, __KP_KIND);
__KP_CALL(CreateTextureObject)(__KP_API(TextureObject_t) *, const __KP_API(ResourceDesc) *, const __KP_API(TextureDesc) *, const struct __KP_API(ResourceViewDesc) *);
__KP_CALL(DestroyTextureObject)(__KP_API(TextureObject_t));
__KP_CALL(CreateSurfaceObject)(__KP_API(SurfaceObject_t) *, const __KP_API(ResourceDesc) *);
__KP_CALL(DestroySurfaceObject)(__KP_API(SurfaceObject_t));
template <class Any> __KP_CALL(BindTexture)(size_t *, const Any &, const void *, size_t = UINT_MAX);
template <class Any> __KP_CALL(BindTextureToArray)(const Any &, __KP_API(Array_t));
template <class Any> __KP_CALL(UnbindTexture)(const Any &);

#undef __KP_API
#undef __KP_DEVICE_PROPERTIES
