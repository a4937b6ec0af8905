// Parses a document, indexes its records by what they depend on, and prints the index.
#include <memory>
#include "json/reader.h"
#include "json/writer.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  const char *text = (const char *) input;
  Json::Value records, index;
  std::unique_ptr<Json::CharReader> reader (Json::CharReaderBuilder ().newCharReader ());
  REQUIRE (reader->parse (text, text + size, &records, nullptr));
  for (const Json::Value &record : records)
    for (const Json::Value &needed : record["depends"])
      index[needed.asString ()].append (record);
  // The other writers spend most of their time in the streams of libstdc++.
  checksum_string (Json::StyledWriter ().write (index).c_str ());
}
