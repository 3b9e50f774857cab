// WRONG: s/header = 4;/header = 8;/
// RIGHT: s/header = 4;/header = 16;/
__global__ void sumQuads(const float4 *quads, float *sums) {
  float4 quad = quads[threadIdx.x];
  sums[threadIdx.x] = quad.x + quad.y + quad.z + quad.w;
}

void sumPacket(float *sums) {
  const int header = 4;
  char *packet;
  cudaMalloc(&packet, 2048);
  cudaMemset(packet, 0, 2048);
  sumQuads<<<1, 64>>>((const float4 *)(packet + header), sums);
  cudaFree(packet);
}
