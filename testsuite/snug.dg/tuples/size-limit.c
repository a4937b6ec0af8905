/* Past the size limit the pass steps aside.  */
/* { dg-options "-fno-schedule-insns -fno-schedule-insns2 -fplugin-arg-snug-only=tuples,tiles -fplugin-arg-snug-lane-limit=10 -fdump-rtl-all" } */
#include "../../cases/tuples/neon_reuse_palette_tbl4.c"

/* { dg-final { scan-dump snug_tuples {past the size limit} } } */
/* { dg-final { same-as-stock } } */
