#ifndef SNUG_PLUGIN_LIVENESS_LIVENESS_H
#define SNUG_PLUGIN_LIVENESS_LIVENESS_H

namespace snug::liveness
{

inline void
register_passes ()
{
}

} // namespace snug::liveness

#endif
