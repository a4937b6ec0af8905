/* Preloaded, this makes fork fail.  GCC's driver starts its programs in another way.  */
#include <errno.h>

int
fork (void)
{
  errno = EAGAIN;
  return -1;
}
