// Fuzzes the region reader, and the scheduler on whatever the reader accepts.

#include "tools/replay/plan-checker.h"
#include "sched/order/planner.h"
#include "sched/region-text.h"

#include <cassert>
#include <cstdint>

using namespace snug::sched;

static void
check_edges (const region &block, const order &sequence)
{
  assert (sequence.size () == block.nodes.size ());
  std::vector<bool> done (block.nodes.size ());
  for (int n : sequence)
    {
      assert (!done[n]);
      for (const edge &pred : block.nodes[n].preds)
        assert (done[pred.node]);
      done[n] = true;
    }
}

extern "C" int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  region_file file
      = read_regions ({ reinterpret_cast<const char *> (data), size });
  for (const region &block : file.regions)
    {
      std::string text = write_region (block);
      region_file again = read_regions (text);
      assert (again.error.empty () && again.regions.size () == 1);
      assert (write_region (again.regions[0]) == text);

      plan result = plan_best (block, {}, 4L * block.size ());
      for (const candidate &item : result.candidates)
        {
          check_edges (block, item.sequence);
          check_order (block, item.sequence);
        }
    }
  return 0;
}
