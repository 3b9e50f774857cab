// MPI takes device memory, but does not wait for the work on it.
// RUN: %{expect} --driver-only %s
#include <mpi.h>

__global__ void fill(float *v) { v[threadIdx.x] = 1; }
__global__ void look(const float *v, float *out) { out[threadIdx.x] = v[threadIdx.x]; }

void sendsTooSoon(float *v) {
  fill<<<1, 32>>>(v);
  MPI_Send(v, 32, MPI_FLOAT, 1, 0, MPI_COMM_WORLD); // expect: cuda-missing-synchronization
}
void receivesTooSoon(float *v, float *out, MPI_Status *status) {
  look<<<1, 32>>>(v, out);
  MPI_Recv(v, 32, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, status); // expect: cuda-missing-synchronization
}

void waits(float *v) {
  fill<<<1, 32>>>(v);
  cudaDeviceSynchronize();
  MPI_Send(v, 32, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
void bothRead(float *v, float *out) {
  look<<<1, 32>>>(v, out);
  MPI_Send(v, 32, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
void sendsTheBorder(float *v) {
  fill<<<1, 32>>>(v);
  MPI_Send(v + 32, 8, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
void afterUpload(float *v, const float *h) {
  cudaMemcpy(v, h, 128, cudaMemcpyHostToDevice);
  MPI_Send(v, 32, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
