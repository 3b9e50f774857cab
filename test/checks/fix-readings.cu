// Where the operand may be the mistake, both readings sit on notes, the likelier first.
// RUN: %{expect} %s --driver-only | FileCheck %s
// RUN: cp %s %t.cu
// RUN: not cuda-tidy --config-file=%S/Inputs/default.yaml --fix %t.cu -- -I%S
// RUN: diff %s %t.cu
// RUN: not cuda-tidy --config-file=%S/Inputs/default.yaml --format=json %s -- \
// RUN:   | FileCheck %s --check-prefix=JSON
// RUN: not cuda-tidy --config-file=%S/Inputs/default.yaml --format=sarif %s -- \
// RUN:   | FileCheck %s --check-prefix=SARIF
#include "Inputs/common.h"

// CHECK: :[[@LINE+13]]:{{.*}} note: if the kind is right, copy from 'device'
// CHECK: :[[@LINE+12]]:{{.*}} note: use the kind that fits the pointers
// CHECK: = --fix-notes: if the kind is right, copy the other buffer
// JSON: "alternatives": [
// JSON: "text": "cudaMemcpyHostToHost"
// JSON: "kind": "correct-kind"
// JSON: "fix": {
// JSON: "kind": "copy-other-buffer"
// SARIF: "fixes": [
// SARIF: "text": "device"
// SARIF: "text": "cudaMemcpyHostToHost"
void neverDownloaded() {
  float in[16] = {1}, out[16], *device; cudaMalloc(&device, 64); fill<<<1, 16>>>(device, 16);
  cudaMemcpy(out, in, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
  use(out[0]);
  cudaFree(device);
}

// The named buffer was filled for this copy, so the zeros are no likelier.
// CHECK: note: use the kind that fits the pointers
// CHECK: = --fix-notes: use the kind that fits the pointers
__constant__ float weights[4];
void filledForTheCopy(const float *given) {
  float zeros[4] = {}, *staged, *result;
  cudaMalloc(&staged, 16);
  cudaMalloc(&result, 16);
  cudaMemcpy(staged, given, 16, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(weights, staged, 16); // expect: cuda-memcpy-direction
  fill<<<1, 4>>>(result, 4);
  cudaMemcpy(zeros, result, 16, cudaMemcpyDeviceToHost);
  use(zeros[0]);
  cudaFree(staged);
}

// CHECK: note: use the kind that fits the pointers
// CHECK: note: if the kind is right, copy from 'host'
// CHECK: = --fix-notes: use the kind that fits the pointers
void twinIsOnlyInScope() {
  float host[16] = {1}, *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaMemcpy(a, host, 64, cudaMemcpyHostToDevice);
  cudaMemcpy(b, a, 64, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
  twice<<<1, 16>>>(b, 16);
}

// CHECK: note: if the operands are right, reverse the kind
// CHECK: note: if the kind is right, swap the operands
void reversed() {
  float host[16] = {1}, *device;
  cudaMalloc(&device, 64);
  cudaMemcpy(device, host, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

// Two are as likely, so neither is applied.
// CHECK: note: if the call is right, release 'a'
// CHECK: note: if the call is right, release 'b'
// CHECK-NOT: = --fix
float *twoForgotten() {
  float *host = (float *)malloc(64), *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaFree(host); // expect: cuda-mismatched-free
  return host;
}

// CHECK: note: release it with the matching call
// CHECK: note: if the call is right, release 'device'
void eitherLeaks() {
  float *host = (float *)malloc(64), *device;
  cudaMalloc(&device, 64);
  cudaFree(host); // expect: cuda-mismatched-free
}

// CHECK: note: if the device buffer was meant, fill 'device'
// CHECK: note: fill with memset
void neverFilled() {
  float host[16], *device;
  cudaMalloc(&device, 64);
  cudaMemset(host, 0, 64); // expect: cuda-host-pointer-to-device
  twice<<<1, 16>>>(device, 16);
}

// CHECK: note: if the host buffer was meant, use 'host'
// CHECK: note: copy the value through a host temporary
void downloadIsNeverRead() {
  float host[16], *device;
  cudaMalloc(&device, 64);
  fill<<<1, 16>>>(device, 16);
  cudaMemcpy(host, device, 64, cudaMemcpyDeviceToHost);
  use(device[2]); // expect: cuda-device-pointer-dereference
}

struct Owner {
  float *data;
  Owner() { cudaMalloc(&data, 64); }
  ~Owner() { cudaFree(data); }
};

// No reference can stand in for an assignment, so the edit is left to the user.
// CHECK: warning: 'first' is copied member by member
// CHECK: note: delete the copy constructor of 'Owner', so that the compiler refuses such a copy
// CHECK-NOT: = --fix
void assigned() {
  Owner first, second;
  second = first; // expect: cuda-use-after-free
}

// The twin is a helper's own, and the operands are its parameters.
static void compute(float *out, const float *in) {
  float *scratch;
  cudaMalloc(&scratch, 64);
  cudaMemcpy(scratch, in, 64, cudaMemcpyHostToDevice);
  twice<<<1, 16>>>(scratch, 16);
  // CHECK: note: if the kind is right, copy from 'scratch'
  cudaMemcpy(out, in, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
  cudaFree(scratch);
}
void throughHelper() {
  float in[16] = {1}, out[16];
  compute(out, in);
  use(out[0]);
}

struct Mirror {
  float *host, *device;
  Mirror() {
    host = (float *)malloc(64);
    cudaMalloc(&device, 64);
  }
  // CHECK: note: if the call is right, release 'this->device'
  // CHECK-NOT: = --fix
  void trim() { cudaFree(this->host); } // expect: cuda-mismatched-free
};
