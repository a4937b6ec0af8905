/* Runs a driver's workload on standard input, and prints its checksum.  With an argument, runs it
   that many times on one core, and prints the nanoseconds of the fastest run instead.  */
#define _GNU_SOURCE
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include "workload.h"

static unsigned char input[1 << 20];
static uint64_t checksum;

void fail (const char *condition)
{
  fprintf (stderr, "not true: %s\n", condition);
  exit (1);
}

void checksum_number (uint64_t number)
{
  checksum = (checksum ^ checksum >> 29 ^ number) * 0x9e3779b97f4a7c15 + 1;
}

/* Fletcher's sums of whole words, to stay a small part of the path.  They depend on byte order.  */
void checksum_bytes (const void *data, size_t size)
{
  const unsigned char *next = data;
  uint64_t sum = 0, sum_of_sums = 0;
  for (uint64_t word; size >= sizeof word; next += sizeof word, size -= sizeof word)
    {
      memcpy (&word, next, sizeof word);
      sum += word;
      sum_of_sums += sum;
    }
  checksum_number (sum);
  checksum_number (sum_of_sums);
  while (size--)
    checksum_number (*next++);
}

static int64_t nanoseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C (1000000000) + now.tv_nsec;
}

/* The first core takes most interrupts.  */
static void pin_to_last_core (void)
{
  cpu_set_t cores;
  REQUIRE (sched_getaffinity (0, sizeof cores, &cores) == 0);
  for (int core = 0; CPU_COUNT (&cores) > 1; core++)
    CPU_CLR (core, &cores);
  REQUIRE (sched_setaffinity (0, sizeof cores, &cores) == 0);
}

static int64_t fastest_run (int runs, size_t size)
{
  const uint64_t expected = checksum;
  int64_t fastest = INT64_MAX;
  pin_to_last_core ();
  while (runs-- > 0)
    {
      checksum = 0;
      int64_t start = nanoseconds ();
      workload (input, size);
      int64_t taken = nanoseconds () - start;
      REQUIRE (checksum == expected);
      if (taken < fastest)
        fastest = taken;
    }
  return fastest;
}

int main (int argc, char **argv)
{
  /* Memory that went back to the kernel would cost page faults in every run.  */
  mallopt (M_MMAP_MAX, 0);
  mallopt (M_TRIM_THRESHOLD, -1);
  size_t size = fread (input, 1, sizeof input, stdin);
  REQUIRE (size < sizeof input);
  workload (input, size);
  if (argc > 1)
    printf ("%lld\n", (long long) fastest_run (atoi (argv[1]), size));
  else
    printf ("%016llx\n", (unsigned long long) checksum);
}
