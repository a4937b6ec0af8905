// Replaces meepgeom.hpp, which needs libctl.  Its one user in vec.cpp is never linked.
#define MEEP_GEOM_H
struct geom_box {};
namespace meep_geom {
template <typename volume> geom_box gv2box (const volume &) { return {}; }
struct fragment_stats
{
  explicit fragment_stats (geom_box);
  void compute ();
  double cost () const;
};
}
