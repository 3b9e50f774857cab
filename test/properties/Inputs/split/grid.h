struct Grid {
  float *cells;
};
void allocate(Grid &grid, int count);
