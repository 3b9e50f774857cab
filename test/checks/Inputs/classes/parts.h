#pragma once
#include <cuda_runtime.h>
#include <memory>
#include <stddef.h>

class Arena {
public:
  explicit Arena(size_t bytes);
  ~Arena();
  char *take(size_t bytes);

private:
  char *base_ = nullptr;
  size_t used_ = 0;
};

// Grows, and never shrinks.
class Scratch {
public:
  float *reserve(size_t count);
  float first() const;

private:
  float *cells_ = nullptr;
  size_t capacity_ = 0;
};

class Model {
public:
  Model();
  ~Model();
  const float *weights() const;

private:
  struct Parts;
  Parts *parts_;
};

struct Context { bool onDevice; int count; int *cells; };
void open(Context *context, int count, bool onDevice);
void clear(Context *context);
void close(Context *context);

extern float *g_table;
void startUp();
void shutDown();

struct Pool {
  virtual ~Pool() = default;
  virtual float *get(size_t count) = 0;
};
struct Backend {
  virtual ~Backend() = default;
  virtual float *get(size_t count) = 0;
};

std::shared_ptr<float> shared(size_t count);
template <class T> void negate(T *v, int n, cudaStream_t stream);
