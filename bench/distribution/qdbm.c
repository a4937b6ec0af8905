/* Inserts, finds, deletes and scans records in a B+ tree.  */
#define _GNU_SOURCE
#include "villa.h"
#include "database.h"

void workload (const unsigned char *input, size_t size)
{
  enum { RECORDS = 700 };
  char path[32];
  int file = memory_file (path), length;
  unsigned number;
  const char *key = (const char *) &number;
  VILLA *table = vlopen (path, VL_OWRITER | VL_OCREAT | VL_ONOLCK, VL_CMPLEX);
  REQUIRE (table);
  for (int i = 0; i < RECORDS; i++)
    {
      number = scattered (i);
      REQUIRE (vlput (table, key, sizeof number, (const char *) input + i, 8 + i % 40, VL_DOVER));
    }
  for (int round = 0; round < 3; round++)
    for (int i = 0; i < RECORDS; i++)
      {
        number = scattered (i);
        REQUIRE (vlgetcache (table, key, sizeof number, &length));
        REQUIRE (round < 2 || i % 2 || vlout (table, key, sizeof number));
      }
  for (int more = vlcurfirst (table); more; more = vlcurnext (table))
    checksum_bytes (vlcurvalcache (table, &length), 8);
  REQUIRE (vlclose (table));
  close (file);
}
