// Meep's finite-difference time step: a 3D stencil, with absorbing layers and conductivity.
#include "meep_internals.hpp"
#include "workload.h"

void meep::abort (const char *message, ...) { fail (message); }
void meep::master_printf_stderr (const char *, ...) {}

void workload (const unsigned char *input, size_t)
{
  using namespace meep;
  enum { POINTS = 13 * 13 * 13 };
  double f[POINTS] = {}, fu[POINTS] = {}, fcnd[POINTS] = {}, g[2 * POINTS], c[POINTS];
  read_fractions (g, input, 2 * POINTS);
  read_fractions (c, input + 2 * POINTS, POINTS);
  const grid_volume grid = vol3d (12, 12, 12, 1);
  for (int step = 0; step < 8; step++)
    for (direction layer : {NO_DIRECTION, Y})
      for (const double *conductivity : {(double *) nullptr, c})
        step_curl (f, Hx, g, g + POINTS / 2, grid.stride (Y), grid.stride (Z), grid,
                   grid.little_owned_corner0 (Hx), grid.big_corner (), 0.5, layer, c, c + 40,
                   c + 80, fu, layer == Y ? Z : layer, c + 120, c + 160, c + 200, 0.1, conductivity,
                   conductivity, fcnd);
  checksum_energy (f, POINTS);
}
