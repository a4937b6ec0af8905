// The text form of regions; docs/architecture.md describes it.

#ifndef SNUG_SCHED_REGION_TEXT_H
#define SNUG_SCHED_REGION_TEXT_H

#include "sched/region.h"

#include <string_view>

namespace snug::sched
{

constexpr int region_format_version = 3;

std::string write_region (const region &source);

struct region_file
{
  std::vector<region> regions;
  // Names the line and the cause if the text is malformed; otherwise empty.
  std::string error;
};

// Reads and links every region in TEXT.  Lines between regions are skipped, so
// TEXT can be a whole dump file.
region_file read_regions (std::string_view text);

} // namespace snug::sched

#endif
