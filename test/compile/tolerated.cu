// Declarations that nvcc accepts, at most with a warning, and Clang refuses.
// REQUIRES: toolkit
// RUN: source %{root}/test/integration/Inputs/scratch.sh && cp %s tolerated.cu
// RUN: nvcc -w -c tolerated.cu
// RUN: cuda-tidy tolerated.cu
// RUN: cuda-tidy --no-cache --no-toolkit tolerated.cu

// What nvcc refuses too stays an error.
// RUN: for mistake in 'void f() { __device__ int local; }' \
// RUN:                '__global__ void f() { __shared__ int first = 1; }' \
// RUN:                'int host(); __global__ void f() { host(); }'; do \
// RUN:   echo "$mistake" > refused.cu && not nvcc -c refused.cu 2> /dev/null && \
// RUN:   exits 2 cuda-tidy refused.cu || exit 1; done

// So does what would drop out of the AST.
// RUN: echo 'void f(int n, int *p) { int sized[n] = {*p}; }' > lost.cu
// RUN: exits 2 cuda-tidy lost.cu

// Clang's overloads, one for each side, stay apart.
// RUN: echo '__host__ int f(); __device__ char f(); static_assert(sizeof f() == 4, "");' > apart.cu
// RUN: cuda-tidy apart.cu

struct Vector {
  __host__ __device__ Vector();
  __host__ __device__ float both() const;
  __device__ float onDevice() const;
  float widened() const;
  template <class T> __device__ T as() const;
  float x;
};
Vector::Vector() : x(0) {}
float Vector::both() const { return x; }
float Vector::onDevice() const { return x + threadIdx.x; }
__host__ __device__ float Vector::widened() const { return x; }
template <class T> T Vector::as() const { return x + blockIdx.x; }

template <class T> struct Box {
  __host__ __device__ T get() const;
  T value;
};
template <class T> T Box<T>::get() const { return value; }

int onHost();
inline __host__ __device__ int callsTheOtherSide() { return onHost() + threadIdx.x; }

__global__ void kernel(float *out, Box<int> box) {
  __shared__ Vector tile[4], other;
  __device__ __shared__ int count;
#pragma unroll
  count = box.get();
  tile[0].x = other.x = count;
  *out = tile[0].both() + other.onDevice() + other.widened() + other.as<int>();
}

int firstOf(int n) {
  int counts[n] = {0}, *none[n][2] = {{nullptr}};
  char text[n] = "";
  return counts[0] + !none[0][0] + text[0];
}

// The values are not taken for zeros, which would leave `chosen` unset.
__global__ void twice(int *value) { *value *= 2; }
void uploadChosen(int n, int *device) {
  int wanted[n] = {0, 1}, chosen[1];
  if (wanted[1])
    chosen[0] = 1;
  cudaMemcpy(device, chosen, sizeof chosen, cudaMemcpyHostToDevice);
  twice<<<1, 1>>>(device);
}

int main() { return Vector().both() + Vector().widened() + callsTheOtherSide(); }

#ifdef __CUDA_ARCH__
// Asks for the device's pass as well.
#endif
