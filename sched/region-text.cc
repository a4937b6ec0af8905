#include "sched/region-text.h"

#include <algorithm>
#include <charconv>

namespace snug::sched
{
namespace
{

using names = std::vector<std::string_view>;

const names variable_kinds = { "ordinary", "constant", "fixed" };
const names node_kinds
    = { "plain", "load", "store", "call", "copy", "from-hard", "to-hard" };
const names pipe_names = { "integer", "floating", "memory" };
const names edge_kinds = { "order", "data" };

// These bounds keep every sum in the scheduler within its type.
constexpr int max_latency = 1000;
constexpr int max_registers = 64;
constexpr int max_cost = 1000000;
constexpr int max_items = 200000;
constexpr int max_id = 2147483647;

void
append (std::string &text, int number)
{
  text += std::to_string (number);
}
void
append (std::string &text, std::string_view word)
{
  text += word;
}

template <typename... Words>
void
write_line (std::string &text, const char *keyword, const Words &...words)
{
  text += keyword;
  ((text += ' ', append (text, words)), ...);
  text += '\n';
}

// Hands out the words of one line, and remembers the first complaint.
class line_reader
{
public:
  explicit line_reader (std::string_view line) : m_rest (line) {}

  std::string_view word ()
  {
    constexpr std::string_view blanks = " \t\r";
    m_rest.remove_prefix (
        std::min (m_rest.find_first_not_of (blanks), m_rest.size ()));
    std::string_view result = m_rest.substr (0, m_rest.find_first_of (blanks));
    m_rest.remove_prefix (result.size ());
    return result;
  }

  int number (const char *what, int low, int high)
  {
    std::string text (word ());
    const char *end = text.data () + text.size ();
    int result = 0;
    auto [stop, status] = std::from_chars (text.data (), end, result);
    if (status == std::errc () && stop == end && result >= low
        && result <= high)
      return result;
    fail (std::string (what) + " must be a number from " + std::to_string (low)
          + " to " + std::to_string (high) + ", not '" + text + "'");
    return low;
  }

  // The number of an earlier item, of which there are COUNT.
  int index (const char *what, size_t count)
  {
    if (count == 0)
      fail (std::string ("no ") + what + " has been declared");
    return number (what, 0, static_cast<int> (count) - 1);
  }

  int choice (const char *what, const names &known)
  {
    std::string_view text = word ();
    auto found = std::find (known.begin (), known.end (), text);
    if (found != known.end ())
      return static_cast<int> (found - known.begin ());
    fail (std::string ("unknown ") + what + " '" + std::string (text) + "'");
    return 0;
  }

  void finish ()
  {
    std::string_view extra = word ();
    if (!extra.empty ())
      fail ("unexpected '" + std::string (extra) + "'");
  }

  void fail (const std::string &why)
  {
    if (m_error.empty ())
      m_error = why;
  }

  const std::string &error () const { return m_error; }

private:
  std::string_view m_rest;
  std::string m_error;
};

void
read_header (line_reader &line, region &result)
{
  int version = line.number ("the version", 1, max_id);
  if (version > region_format_version)
    line.fail ("format version " + std::to_string (version)
               + " is newer than this program's, "
               + std::to_string (region_format_version));
  result.name = line.word ();
  result.frequency = line.number ("frequency", 0, max_cost);
  result.loops = line.number ("loops", 0, 1);
  result.splits = version >= 2 && line.number ("splits", 0, 1);
}

void
read_core (line_reader &line, core &cpu)
{
  cpu.issue_width = line.number ("issue width", 1, max_registers);
  cpu.window = line.number ("window", 0, max_latency);
  for (int &count : cpu.pipes)
    count = line.number ("pipe count", 1, max_registers);
}

void
read_bank (line_reader &line, region &result)
{
  bank &item = result.banks.emplace_back ();
  item.name = line.word ();
  item.registers = line.number ("registers", 0, max_registers);
  item.preserved = line.number ("preserved", 0, item.registers);
  item.floating = line.number ("floating", 0, 1);
  item.reserved = line.number ("reserved", 0, item.registers);
  if (result.banks.size () > max_banks)
    line.fail ("too many banks");
}

void
read_saves (line_reader &line, region &result)
{
  if (result.banks.empty ())
    return line.fail ("'saves' must follow a bank");
  bank &item = result.banks.back ();
  item.paid_for = line.number ("paid-for registers", 0, item.registers);
  item.save_cost = line.number ("save cost", 0, max_cost);
}

void
read_borrowable (line_reader &line, region &result)
{
  if (result.variables.empty () || result.variables.back ().width != 1
      || result.variables.back ().kind != variable::ordinary)
    return line.fail (
        "'borrowable' must follow an ordinary variable of width 1");
  result.variables.back ().borrowable = true;
}

void
read_variable (line_reader &line, region &result)
{
  variable &item = result.variables.emplace_back ();
  item.bank = line.index ("bank", result.banks.size ());
  item.width = line.number ("width", 1, max_registers);
  item.kind = variable::kind_type (line.choice ("kind", variable_kinds));
  item.outside_cost = line.number ("outside cost", 0, max_cost);
}

void
read_node (line_reader &line, region &result)
{
  node &item = result.nodes.emplace_back ();
  item.id = line.number ("id", 0, max_id);
  item.input_rank = line.number ("input rank", 0, max_id);
  item.kind = node::kind_type (line.choice ("kind", node_kinds));
  item.unit = pipe (line.choice ("pipe", pipe_names));
  item.size = line.number ("size", 0, max_latency);
  item.latency = line.number ("latency", 0, max_latency);
}

// Reads a line that adds to the latest node.
void
read_operand (line_reader &line, std::string_view keyword, region &result)
{
  if (result.nodes.empty ())
    return line.fail ("'" + std::string (keyword) + "' must follow a node");
  node &item = result.nodes.back ();
  if (keyword == "after")
    {
      edge &pred = item.preds.emplace_back ();
      pred.node = line.index ("earlier node", result.nodes.size () - 1);
      pred.latency = line.number ("latency", 0, max_latency);
      pred.data = line.choice ("edge kind", edge_kinds);
      return;
    }
  std::vector<int> &list = keyword == "def"   ? item.defs
                           : keyword == "use" ? item.uses
                                              : item.overwrites;
  int v = line.index ("value", result.values.size ());
  if (keyword == "overwrites"
      && !std::count (item.uses.begin (), item.uses.end (), v))
    line.fail ("the node does not use this value");
  if (std::count (list.begin (), list.end (), v))
    line.fail ("the node names this value twice");
  list.push_back (v);
}

// The strategies rely on every use following its definition in any legal order.
std::string
check_values (const region &linked)
{
  for (int n = 0; n < linked.size (); n++)
    {
      const node &item = linked.nodes[n];
      for (int v : item.defs)
        if (linked.values[v].def != n)
          return "value " + std::to_string (v) + " is defined twice";
      for (int v : item.uses)
        {
          int def = linked.values[v].def;
          if (def >= 0
              && std::none_of (item.preds.begin (), item.preds.end (),
                               [&] (const edge &pred)
                                 { return pred.node == def; }))
            return "node " + std::to_string (n) + " uses value "
                   + std::to_string (v) + " but is not after its definition";
        }
    }
  return "";
}

void
read_item (line_reader &line, std::string_view keyword, region &result)
{
  if (keyword == "core")
    read_core (line, result.cpu);
  else if (keyword == "bank")
    read_bank (line, result);
  else if (keyword == "saves")
    read_saves (line, result);
  else if (keyword == "borrowable")
    read_borrowable (line, result);
  else if (keyword == "variable")
    read_variable (line, result);
  else if (keyword == "value")
    {
      value &item = result.values.emplace_back ();
      item.variable = line.index ("variable", result.variables.size ());
      item.live_out = line.number ("live-out", 0, 1);
    }
  else if (keyword == "node")
    read_node (line, result);
  else if (keyword == "def" || keyword == "use" || keyword == "overwrites"
           || keyword == "after")
    read_operand (line, keyword, result);
  else if (keyword == "end")
    {
      result.link ();
      line.fail (check_values (result));
    }
  else
    line.fail ("unknown keyword '" + std::string (keyword) + "'");
  if (result.nodes.size () > max_items || result.values.size () > max_items)
    line.fail ("the region is too large");
}

} // namespace

std::string
write_region (const region &source)
{
  std::string text;
  const core &cpu = source.cpu;
  write_line (text, "snug-region", region_format_version, source.name,
              source.frequency, source.loops, source.splits);
  write_line (text, "core", cpu.issue_width, cpu.window,
              cpu.pipes[integer_pipe], cpu.pipes[floating_pipe],
              cpu.pipes[memory_pipe]);
  for (const bank &item : source.banks)
    {
      write_line (text, "bank", item.name, item.registers, item.preserved,
                  item.floating, item.reserved);
      if (item.save_cost > 0)
        write_line (text, "  saves", item.paid_for, item.save_cost);
    }
  for (const variable &item : source.variables)
    {
      write_line (text, "variable", item.bank, item.width,
                  variable_kinds[item.kind], item.outside_cost);
      if (item.borrowable)
        write_line (text, "  borrowable");
    }
  for (const value &item : source.values)
    write_line (text, "value", item.variable, item.live_out);
  for (const node &item : source.nodes)
    {
      write_line (text, "node", item.id, item.input_rank, node_kinds[item.kind],
                  pipe_names[item.unit], item.size, item.latency);
      for (int v : item.defs)
        write_line (text, "  def", v);
      for (int v : item.uses)
        write_line (text, "  use", v);
      for (int v : item.overwrites)
        write_line (text, "  overwrites", v);
      for (const edge &pred : item.preds)
        write_line (text, "  after", pred.node, pred.latency,
                    edge_kinds[pred.data]);
    }
  return text + "end\n";
}

region_file
read_regions (std::string_view text)
{
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.substr (0, byte_order_mark.size ()) == byte_order_mark)
    text.remove_prefix (byte_order_mark.size ());

  region_file file;
  bool inside = false;
  for (int number = 1; !text.empty (); number++)
    {
      size_t end = std::min (text.find ('\n'), text.size ());
      line_reader line (text.substr (0, end));
      text.remove_prefix (std::min (end + 1, text.size ()));
      std::string_view keyword = line.word ();
      if (!inside && keyword == "snug-region")
        read_header (line, file.regions.emplace_back ());
      else if (inside && !keyword.empty () && keyword[0] != '#')
        read_item (line, keyword, file.regions.back ());
      else
        continue;
      inside = keyword != "end";
      line.finish ();
      if (!line.error ().empty ())
        return { {}, "line " + std::to_string (number) + ": " + line.error () };
    }
  if (inside)
    return { {}, "region '" + file.regions.back ().name + "' has no 'end'" };
  return file;
}

} // namespace snug::sched
