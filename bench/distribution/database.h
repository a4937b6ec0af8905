/* What both databases are given: a file in memory, and keys.  */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include "workload.h"

/* Returns the descriptor of an empty file, and its name in PATH.  */
static inline int memory_file (char path[static 32])
{
  int file = memfd_create ("database", 0);
  REQUIRE (file >= 0);
  sprintf (path, "/proc/self/fd/%d", file);
  return file;
}

/* Keys in no order, and different for each INDEX.  */
static inline unsigned scattered (unsigned index)
{
  return index * 2654435761u;
}
