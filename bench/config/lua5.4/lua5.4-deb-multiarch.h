/* Debian's build writes this header.  A fixed seed keeps the executed path the same.  */
#define DEB_HOST_MULTIARCH "any"
#define luai_makeseed(state) 1
