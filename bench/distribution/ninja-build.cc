// Reads a manifest, finds what is out of date, and expands the commands that would run.
#include "disk_interface.h"
#include "graph.h"
#include "manifest_parser.h"
#include "state.h"
#include "workload.h"

namespace {
// Every file exists, and the length of its name is its age.
struct made_up_disk : DiskInterface
{
  TimeStamp Stat (const std::string &path, std::string *) const override { return path.size (); }
  Status ReadFile (const std::string &, std::string *, std::string *) override { return NotFound; }
  bool MakeDir (const std::string &) override { return false; }
  bool WriteFile (const std::string &, const std::string &) override { return false; }
  int RemoveFile (const std::string &) override { return -1; }
};
}

void workload (const unsigned char *input, size_t)
{
  State state;
  made_up_disk disk;
  std::string error;
  if (!ManifestParser (&state, &disk).ParseTest ((const char *) input, &error))
    fail (error.c_str ());
  DependencyScan scan (&state, nullptr, nullptr, &disk, nullptr);
  for (Node *root : state.DefaultNodes (&error))
    REQUIRE (scan.RecomputeDirty (root, nullptr, &error));
  for (const Edge *edge : state.edges_)
    if (!edge->outputs_ready ())
      checksum_string (edge->EvaluateCommand ().c_str ());
}
