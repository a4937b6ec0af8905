// Searches a chess position to a fixed depth.
#include <initializer_list>
#include "attack.h"
#include "eval.h"
#include "fen.h"
#include "hash.h"
#include "material.h"
#include "move_do.h"
#include "option.h"
#include "pawn.h"
#include "posix.h"
#include "probe.h"
#include "protocol.h"
#include "pst.h"
#include "random.h"
#include "search.h"
#include "trans.h"
#include "value.h"
#include "vector.h"
#include "workload.h"

// No user, no endgame tables, and no clock for the path to depend on.
pthread_mutex_t CriticalSection;
bool egbb_is_loaded;
void event () {}
void send (const char *, ...) {}
double now_real () { return 0; }
double now_cpu () { return 0; }

// To clear the least table that trans_alloc makes would take longer than the search.
static void use_small_table ()
{
  enum { ENTRIES = 4096, CLUSTER = 4 };
  static uint64 entries[ENTRIES + CLUSTER][2];
  const struct { void *table; uint32 size, mask; } head = {entries, ENTRIES + CLUSTER, ENTRIES - 1};
  memcpy ((void *) Trans, &head, sizeof head);
}

static bool set_up ()
{
  option_init ();
  option_set ("OwnBook", "false");
  for (auto step : {square_init, piece_init, pawn_init_bit, value_init, vector_init, attack_init,
                    move_do_init, random_init, hash_init, pawn_init, pawn_alloc, material_init,
                    material_alloc, pst_init, eval_init, use_small_table})
    step ();
  return true;
}

void workload (const unsigned char *, size_t)
{
  static bool is_ready = set_up ();
  trans_clear (Trans);
  search_clear ();
  board_from_fen (SearchInput->board,
                  "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8");
  SearchInput->depth_is_limited = true;
  SearchInput->depth_limit = 3;
  search ();
  checksum_number (SearchBest[0]->move);
  checksum_number (SearchBest[0]->value);
  checksum_number (SearchCurrent[0]->node_nb);
}
