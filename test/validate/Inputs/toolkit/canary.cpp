// Takes the place of the harness's kernel that makes a mistake on request.
#include <cuda_runtime_api.h>
#include <string.h>

static void store(int *Buffer, int Index) { Buffer[Index] = 1; }

int main(int Count, char **Words) {
  if (Count > 1)
    fprintf(stderr, "FOR %s\n", Words[1]);
  int *Buffer;
  cudaMalloc((void **)&Buffer, sizeof(int));
  Launch(store, 1, 1)(Buffer, Count > 1 && !strcmp(Words[1], "memcheck"));
  return cudaDeviceSynchronize();
}
