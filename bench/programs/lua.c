/* Interprets a Lua script of calls, arithmetic and table accesses.  */
#include "lauxlib.h"
#include "driver.h"

static const char script[] =
  "local function fib (n) if n < 2 then return n end return fib (n - 1) + fib (n - 2) end "
  "local composite, primes = {}, 0 "
  "for i = 1, 600 do composite[i] = false end "
  "for i = 2, 600 do if not composite[i] then primes = primes + 1 "
  "  for j = i * i, 600, i do composite[j] = true end end end "
  "return fib (13) * 1000 + primes";

int main (void)
{
  lua_State *state = luaL_newstate ();
  if (luaL_dostring (state, script))
    return 1;
  printf ("%d\n", (int) lua_tointeger (state, -1));
}
