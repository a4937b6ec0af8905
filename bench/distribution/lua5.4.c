/* Compiles and runs script.lua.  */
#include "lauxlib.h"
#include "lualib.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  lua_State *state = luaL_newstate ();
  luaL_requiref (state, LUA_STRLIBNAME, luaopen_string, 1);
  luaL_requiref (state, LUA_TABLIBNAME, luaopen_table, 1);
  if (luaL_dostring (state, (const char *) input))
    fail (lua_tostring (state, -1));
  const char *result = lua_tolstring (state, -1, &size);
  checksum_bytes (result, size);
  lua_close (state);
}
