#include "plugin/driver/option-parser.h"

#include <gtest/gtest.h>

namespace snug
{
namespace
{

using words = std::vector<std::string>;

std::string
complaint (const std::string &key, const char *value)
{
  options parsed;
  auto problem = parse_option (parsed, key, value);
  return problem ? problem->message : "";
}

TEST (Options, FlagsTakeOnOffOrNothing)
{
  options parsed;
  EXPECT_FALSE (parse_option (parsed, "verify", nullptr));
  EXPECT_TRUE (parsed.verify);
  EXPECT_FALSE (parse_option (parsed, "verify", "off"));
  EXPECT_FALSE (parsed.verify);
  EXPECT_NE (complaint ("verify", "1"), "");
}

TEST (Options, ListsGrowWhenRepeated)
{
  options parsed;
  EXPECT_FALSE (parse_option (parsed, "skip", "arms,merge"));
  EXPECT_FALSE (parse_option (parsed, "skip", "tuples"));
  EXPECT_EQ (parsed.skip, (words{ "arms", "merge", "tuples" }));
}

TEST (Options, ListsRejectEmptyItems)
{
  for (const char *value : { "", ",", "arms,", ",arms" })
    EXPECT_EQ (complaint ("skip", value).find ("missing value"), 0u) << value;
}

TEST (Options, NumbersMustBeWholeAndInRange)
{
  for (const char *value : { "-1", "1x", " 1", "1.5", "99999999999999999999" })
    EXPECT_EQ (complaint ("stress", value).find ("invalid value"), 0u) << value;
  EXPECT_EQ (complaint ("stress", "2147483647"), "");
}

} // namespace
} // namespace snug
