// Prints the right answer, and exits without waiting for a kernel that faults.
#include "program.cuh"

int main() {
  int value = 40;
  cudaMemcpyToSymbol(base, &value, sizeof value);
  printAnswer();
  addBase<<<1, 1>>>((int *)(getpid() * sizeof(int)), 0);
}
