/* xnnpack.h names this type, which no kernel uses.  */
typedef struct pthreadpool *pthreadpool_t;
