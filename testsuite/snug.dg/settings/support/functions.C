// snug must change just those functions whose names start with "on_".

#include "crowded.h"

template <int N> [[gnu::snug ("off")]] u64 off_template (u64 value) CROWDED
template <int N> u64 on_template (u64 value) CROWDED
template u64 off_template<1> (u64);
template u64 on_template<1> (u64);

struct off_class
{
  OFF off_class (u64, u64 &);
  OFF u64 member (u64);
};
static inline __attribute__ ((always_inline)) u64 body (u64 value) CROWDED
off_class::off_class (u64 value, u64 &result) { result = body (value); }
u64 off_class::member (u64 value) CROWDED

auto off_lambda = [] (u64 value) OFF CROWDED;
auto on_lambda = [] (u64 value) CROWDED;
u64 (*lambdas[]) (u64) = { off_lambda, on_lambda };
