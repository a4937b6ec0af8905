/* The smallest build of aom, which has the fewest sizes of each kernel.  */
#define CONFIG_AV1_HIGHBITDEPTH 0
#define CONFIG_REALTIME_ONLY 1
