// REQUIRES: toolkit
// RUN: %{expect} %s --driver-only
#include "Inputs/common.h"
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <vector>

static float *device() { float *p; cudaMalloc(&p, 64); return p; }

void rawPointerRead(thrust::device_vector<float> &v) {
  use(thrust::raw_pointer_cast(v.data())[0]); // expect: cuda-device-pointer-dereference
}

void rawPointerByGet(thrust::device_vector<float> &v) {
  float *p = v.data().get();
  *p = 1; // expect: cuda-device-pointer-dereference
}

void dispatchedToHost() {
  float *v = device();
  use(thrust::reduce(v, v + 16)); // expect: cuda-device-pointer-dereference
}

void hostPolicy() {
  float *v = device();
  thrust::fill(thrust::host, v, v + 16, 0.0f); // expect: cuda-device-pointer-dereference
}

void devicePolicyOnHostMemory() {
  float v[16];
  thrust::fill(thrust::device, v, v + 16, 0.0f); // expect: cuda-host-pointer-to-device
}

void hostVectorToKernel() {
  thrust::host_vector<float> v(16);
  fill<<<1, 16>>>(thrust::raw_pointer_cast(v.data()), 16); // expect: cuda-host-pointer-to-device
}

void wrongKind(thrust::device_vector<float> &v, float *h) {
  cudaMemcpy(thrust::raw_pointer_cast(&v[0]), h, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

void outlivesVector() {
  float *p;
  {
    thrust::device_vector<float> v(16);
    p = thrust::raw_pointer_cast(v.data());
  }
  fill<<<1, 16>>>(p, 16); // expect: cuda-use-after-free
}

// Correct from here on.

void proxies(thrust::device_vector<float> &v) { v[0] = 1; use(v.front() + *v.begin() + v.data()[1]); }
void wrapped() { thrust::device_ptr<float> p(device()); p[1] = 2; use(thrust::reduce(p, p + 16)); }
void devicePolicy() { float *v = device(); thrust::fill(thrust::device, v, v + 16, 0.0f); }
void streamPolicy(cudaStream_t s) { float *v = device(); thrust::fill(thrust::cuda::par.on(s), v, v + 16, 0.0f); }
void hostVectorRead() { thrust::host_vector<float> v(16); use(thrust::raw_pointer_cast(v.data())[0]); }
void toKernel(thrust::device_vector<float> &v) { fill<<<1, 16>>>(v.data().get(), 16); }
void download(thrust::device_vector<float> &v) { float h[16]; thrust::copy(v.begin(), v.end(), h); }
void hostValueByReference() { float *v = device(), x = 1; thrust::fill(thrust::device, v, v + 16, x); }

void wrappedManagedMemory() {
  float *v;
  cudaMallocManaged(&v, 64);
  thrust::device_ptr<float> p(v);
  use(p.get()[0] + thrust::raw_pointer_cast(p)[1]);
}

void algorithmWaits() {
  float *v;
  cudaMallocManaged(&v, 64);
  fill<<<1, 16>>>(v, 16);
  float sum = thrust::reduce(thrust::device, v, v + 16);
  use(v[0] / sum);
}

void swappedOut(thrust::device_vector<float> &kept) {
  float *p;
  {
    thrust::device_vector<float> v(16);
    p = thrust::raw_pointer_cast(v.data());
    kept.swap(v);
  }
  fill<<<1, 16>>>(p, 16);
}
