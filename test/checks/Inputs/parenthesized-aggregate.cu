// C++20 lets parentheses set the members of a plain struct.
struct Column { float *cells; };
void allocate(Column &c) { cudaMalloc(&c.cells, 64); }
Column onHost() { return Column(new float[16]); }
float top(const Column &c) { return c.cells[0]; }

int main() {}
