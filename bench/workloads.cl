// bench/workloads.cl: the kernels that bench/runtime.c times.

kernel void saxpy(global float *y, global const float *x) {
  size_t i = get_global_id(0);
  y[i] = 2.0f * x[i] + 1.0f;
}

kernel void transcendental(global float *y, global const float *x) {
  size_t i = get_global_id(0);
  y[i] = exp(-x[i]) * sin(x[i]) + sqrt(x[i]);
}

kernel void reduce(global float *y, global const float *x) {
  local float part[64];
  size_t id = get_local_id(0);
  part[id] = x[get_global_id(0)];
  for (size_t step = 32; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step) part[id] += part[id + step];
  }
  if (id == 0) y[get_group_id(0)] = part[0];
}

// y = x * x for a 512 x 512 matrix, in tiles of 16 x 16.
kernel void square(global float *y, global const float *x) {
  local float a[16][16], b[16][16];
  size_t column = get_global_id(0), row = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
  float sum = 0;
  for (int tile = 0; tile < 512; tile += 16) {
    a[j][i] = x[row * 512 + tile + i];
    b[j][i] = x[(tile + j) * 512 + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += a[j][k] * b[k][i];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  y[row * 512 + column] = sum;
}
