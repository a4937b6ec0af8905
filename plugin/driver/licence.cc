// snug is free software under the GNU General Public License, version 3 or
// later; see COPYING.  GCC loads only plugins that define this symbol.

__attribute__ ((visibility ("default"))) int plugin_is_GPL_compatible;
