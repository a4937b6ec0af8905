/* The drivers call the kernels directly, so there is no dispatch table.  */
#include <assert.h>
#include "aom_dsp/aom_dsp_common.h"

/* Only a kernel that is never run calls it.  */
void aom_comp_avg_pred_c (uint8_t *, const uint8_t *, int, int, const uint8_t *, int);
