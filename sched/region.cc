#include "sched/random.h"
