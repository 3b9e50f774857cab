// A struct that other files may fill too.
#pragma once

struct Mesh {
  float *points, *weights;
};
