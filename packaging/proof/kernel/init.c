/* The only program of the test kernel: prints /proc/crypto once no self-test is pending.  */

#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <termios.h>
#include <unistd.h>

static char text[1 << 20];

int
main (void)
{
  if (mount ("proc", "/proc", "proc", 0, NULL) != 0)
    return 1;
  do
    {
      sleep (1);
      FILE *list = fopen ("/proc/crypto", "r");
      if (!list)
        return 1;
      text[fread (text, 1, sizeof text - 1, list)] = '\0';
      fclose (list);
    }
  while (strstr (text, ": larval"));
  printf ("%sinit: done\n", text);
  fflush (stdout);
  tcdrain (STDOUT_FILENO);
  return reboot (RB_POWER_OFF);
}
