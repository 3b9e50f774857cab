#include <stdio.h>
#include <vector>

template <class T> T positionOf(const T *source, int n, T key) {
  T *v;
  cudaMalloc(&v, n * sizeof(T));
  std::vector<T> v_host(0 <= n - 1 ? n : 0);
  for (int i = n - 1; i >= 0; --i)
    v_host[i] = source[i];
  cudaMemcpy(v, v_host.data(), v_host.size() * sizeof(T), cudaMemcpyHostToDevice);
  // The limit lies beyond the buffer, so it must not size the copy.
  std::vector<T> v_host2(n);
  cudaMemcpy(v_host2.data(), v, v_host2.size() * sizeof(T), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 1000000; ++i)
    if (v_host2[i] == key)
      return i;
  return -1;
}

int main() {
  const int whole[] = {5, 6, 7};
  const double real[] = {0.5, 1.5};
  printf("%d %.0f\n", positionOf(whole, 3, 7), positionOf(real, 2, 1.5));
}
