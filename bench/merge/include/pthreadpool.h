/* XNNPACK's headers name this type; its kernels do not use it.  */
typedef struct pthreadpool *pthreadpool_t;
