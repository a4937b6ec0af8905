#include "../crowd.h"
#ifdef GLOBAL
register u64 reserved asm ("r12");
#endif
extern __thread u64 local;
extern char odd __attribute__ ((visibility ("hidden"), aligned (1)));
void g (void *);
u64 f (u64 h) { CROWD (MIDDLE); return h; }
