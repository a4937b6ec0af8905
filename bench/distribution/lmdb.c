/* Inserts, finds, deletes and scans records in one transaction.  */
#define _GNU_SOURCE
#include "lmdb.h"
#include "database.h"

void workload (const unsigned char *input, size_t size)
{
  enum { RECORDS = 800 };
  char path[32];
  int file = memory_file (path);
  unsigned number;
  MDB_env *store;
  MDB_txn *change;
  MDB_dbi table;
  MDB_cursor *cursor;
  MDB_val key = { sizeof number, &number }, value;
  REQUIRE (!mdb_env_create (&store) && !mdb_env_open (store, path, MDB_NOSUBDIR | MDB_NOLOCK, 0600));
  REQUIRE (!mdb_txn_begin (store, NULL, 0, &change));
  REQUIRE (!mdb_dbi_open (change, NULL, MDB_INTEGERKEY, &table));
  for (int i = 0; i < RECORDS; i++)
    {
      number = scattered (i);
      value = (MDB_val) { 8 + i % 40, (void *) (input + i) };
      REQUIRE (!mdb_put (change, table, &key, &value, 0));
    }
  for (int i = 0; i < RECORDS; i++)
    {
      number = scattered (i);
      REQUIRE (!mdb_get (change, table, &key, &value));
      REQUIRE (i % 2 || !mdb_del (change, table, &key, NULL));
    }
  REQUIRE (!mdb_cursor_open (change, table, &cursor));
  while (!mdb_cursor_get (cursor, &key, &value, MDB_NEXT))
    checksum_bytes (value.mv_data, 8);
  mdb_txn_abort (change);
  mdb_env_close (store);
  close (file);
}
