// What one function allocates for a member tells what others find there, as far
// as no other code can have set it.
// RUN: %{expect} %s
// RUN: cuda-tidy %S/Inputs/parenthesized-aggregate.cu -- -std=c++20
#include "Inputs/common.h"
#include "Inputs/mesh.h"

// Only this program knows the struct.
struct Job { float *staging, *data; };
void start(Job *job) {
  cudaMallocHost(&job->staging, 64);
  cudaMalloc(&job->data, 64);
}
float peek(const Job *job) { return job->staging[0] + job->data[0]; } // expect: cuda-device-pointer-dereference
void finish(Job *job) { cudaFree(job->staging); } // expect: cuda-mismatched-free

// Another file fills one of these, through a struct that points to it.
struct Matrix { float *elements; };
struct Pair { Matrix *left, *right; };
void readPair(Pair &into);
void loadPair(Pair &pair) { readPair(pair); }
void allocate(Matrix &m) { cudaMalloc(&m.elements, 64); }
float corner(const Matrix &m) { return m.elements[0]; }

// An initializer, which no function runs, sets one of these.
struct Span { int length; float *first; };
float defaults[4];
Span fallback = {4, defaults};
void allocate(Span &s) { cudaMalloc(&s.first, 64); }
float front(const Span &s) { return s.first[0]; }
float frontOfFallback() { return fallback.first[0]; }

// One of these is filled through a table of its members' addresses.
struct Field { float *x, *y; };
void allocate(Field &f) { cudaMalloc(&f.x, 64); }
void allocateOnHost(Field &f, int count) {
  float **parts[] = {&f.y, &f.x};
  *parts[count] = new float[16];
}
float firstX(const Field &f) { return f.x[0]; }

// Any file may fill a Mesh, but a release shows what this one holds.
void allocate(Mesh *mesh) {
  cudaMalloc(&mesh->points, 64);
  cudaMallocManaged(&mesh->weights, 64);
}
float firstPoint(const Mesh *mesh) { return mesh->points[0]; }
void printAndRelease(Mesh *mesh) {
  use(mesh->weights[0]);
  use(mesh->points[0]); // expect: cuda-device-pointer-dereference
  cudaFree(mesh->points);
  cudaFree(mesh->weights);
}
void releaseEither(Mesh *mesh) {
  if (decide()) {
    cudaFree(mesh->points);
  } else {
    use(mesh->points[0]);
    free(mesh->points);
  }
}

int main() {}
