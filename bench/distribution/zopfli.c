/* Deflates text by a search for the shortest path.  */
#include "deflate.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  ZopfliOptions options;
  unsigned char bit = 0, *packed = NULL;
  size_t packed_size = 0;
  ZopfliInitOptions (&options);
  /* On so small an input, trying where to split blocks would be most of the work.  */
  options.blocksplitting = 0;
  options.numiterations = 1;
  ZopfliDeflate (&options, 2, 1, input + 4000, 5000, &bit, &packed, &packed_size);
  checksum_bytes (packed, packed_size);
  free (packed);
}
