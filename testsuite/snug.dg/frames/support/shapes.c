/* driver.c calls these.  */

#define hot stepped_wrap_arg
#include "../../../cases/reports/wrap_arg.c"
#undef hot
#define hot stepped_wrap_join
#include "../../../cases/reports/wrap_join.c"
#undef hot
#define hot stepped_wrap_part
#include "../../../cases/reports/wrap_part.c"

#include "shapes.h"

#include "arg-shapes.h"
#include "join-shapes.h"
#include "part-shapes.h"
