/* Texture and surface references, which CUDA 12 removed. */
#pragma once

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode, mipmapFilterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaBindTexture(size_t *Offset, const struct textureReference *,
                            const void *Memory,
                            const struct cudaChannelFormatDesc *,
                            size_t Bytes
#ifdef __cplusplus
                            = -1U
#endif
);
cudaError_t cudaBindTexture2D(size_t *Offset, const struct textureReference *,
                              const void *Memory,
                              const struct cudaChannelFormatDesc *,
                              size_t Width, size_t Height, size_t Pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *,
                                   const struct cudaArray *,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *,
                                   const struct cudaArray *,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaUnbindTexture(const struct textureReference *);
cudaError_t cudaGetTextureAlignmentOffset(size_t *,
                                          const struct textureReference *);
cudaError_t cudaGetTextureReference(const struct textureReference **,
                                    const void *Symbol);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **,
                                    const void *Symbol);

#ifdef __cplusplus
}

extern "C++" {
/* The attributes let device code name a variable of these types. */
template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct
#ifdef __CUDA__
    __attribute__((device_builtin_texture_type))
#endif
    texture : textureReference {
  texture(int Normalized = 0, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp) {}
  texture(int Normalized, cudaTextureFilterMode, cudaTextureAddressMode,
          cudaChannelFormatDesc) {}
};

template <class T, int Shape = 1>
struct
#ifdef __CUDA__
    __attribute__((device_builtin_surface_type))
#endif
    surface : surfaceReference {
};

cudaError_t cudaBindTexture(size_t *Offset, const textureReference &,
                            const void *Memory, size_t Bytes = -1U);
cudaError_t cudaBindTexture(size_t *Offset, const textureReference &,
                            const void *Memory, const cudaChannelFormatDesc &,
                            size_t Bytes = -1U);
cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference &,
                              const void *Memory, size_t Width, size_t Height,
                              size_t Pitch);
cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference &,
                              const void *Memory, const cudaChannelFormatDesc &,
                              size_t Width, size_t Height, size_t Pitch);
cudaError_t cudaBindTextureToArray(const textureReference &, const cudaArray *);
cudaError_t cudaBindTextureToArray(const textureReference &, const cudaArray *,
                                   const cudaChannelFormatDesc &);
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &,
                                            const cudaMipmappedArray *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *,
                                   const cudaChannelFormatDesc &);
cudaError_t cudaUnbindTexture(const textureReference &);
cudaError_t cudaGetTextureAlignmentOffset(size_t *, const textureReference &);
}
#endif

#ifdef __CUDA__
namespace __cuda_tidy {
/* A normalized fetch gives as many floats as the element has components. */
template <class T> auto floats(T *, int) -> decltype((void)&T::w, float4());
template <class T> auto floats(T *, long) -> decltype((void)&T::y, float2());
float floats(void *, ...);

template <class T, cudaTextureReadMode> struct Texel {
  typedef T Type;
};
template <class T> struct Texel<T, cudaReadModeNormalizedFloat> {
  typedef decltype(floats((T *)0, 0)) Type;
};
} // namespace __cuda_tidy

#define __CUDA_TIDY_FETCH(Name, ...)                                           \
  template <class T, int Shape, cudaTextureReadMode Mode>                      \
  __device__ typename __cuda_tidy::Texel<T, Mode>::Type Name(                  \
      texture<T, Shape, Mode>, __VA_ARGS__);
__CUDA_TIDY_FETCH(tex1Dfetch, int)
__CUDA_TIDY_FETCH(tex1D, float)
__CUDA_TIDY_FETCH(tex2D, float, float)
__CUDA_TIDY_FETCH(tex3D, float, float, float)
__CUDA_TIDY_FETCH(tex1DLayered, float, int)
__CUDA_TIDY_FETCH(tex2DLayered, float, float, int)
__CUDA_TIDY_FETCH(tex1DLod, float, float)
__CUDA_TIDY_FETCH(tex2DLod, float, float, float)
__CUDA_TIDY_FETCH(tex3DLod, float, float, float, float)
__CUDA_TIDY_FETCH(texCubemap, float, float, float)
__CUDA_TIDY_FETCH(texCubemapLayered, float, float, float, int)
#undef __CUDA_TIDY_FETCH

#define __CUDA_TIDY_SURFACE(Name, ...)                                         \
  template <class T, int Shape>                                                \
  __device__ void Name##write(T, surface<void, Shape>, __VA_ARGS__,            \
                              cudaSurfaceBoundaryMode = cudaBoundaryModeTrap); \
  template <class T, int Shape>                                                \
  __device__ void Name##read(T *, surface<void, Shape>, __VA_ARGS__,           \
                             cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);  \
  template <class T, int Shape>                                                \
  __device__ T Name##read(surface<void, Shape>, __VA_ARGS__,                   \
                          cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
__CUDA_TIDY_SURFACE(surf1D, int)
__CUDA_TIDY_SURFACE(surf2D, int, int)
__CUDA_TIDY_SURFACE(surf3D, int, int, int)
__CUDA_TIDY_SURFACE(surf1DLayered, int, int)
__CUDA_TIDY_SURFACE(surf2DLayered, int, int, int)
#undef __CUDA_TIDY_SURFACE
#endif
