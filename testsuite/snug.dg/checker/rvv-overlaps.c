/* For checker.exp: registers that the patterns allow, and the ISA reserves.  */
#include <riscv_vector.h>
typedef vuint32m1_t words;

words result_on_second__vsm3me (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsm3me (b, a, n); }
words result_on_second__vsm3c (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsm3c (a, b, 1, n); }
words result_on_second__vsha2ms (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsha2ms (a, b, c, n); }
words result_on_second__vsha2ch (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsha2ch (a, b, c, n); }
words result_on_second__vsha2cl (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsha2cl (a, b, c, n); }
words result_on_third__vsha2ms (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsha2ms (a, b, c, n); }
words result_on_second__vaesef (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vaesef_vs_u32m1_u32m1 (a, b, n); }
words result_on_second__vaesem (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vaesem_vs_u32m1_u32m1 (a, b, n); }
words result_on_second__vaesdf (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vaesdf_vs_u32m1_u32m1 (a, b, n); }
words result_on_second__vaesdm (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vaesdm_vs_u32m1_u32m1 (a, b, n); }
words result_on_second__vaesz (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vaesz_vs_u32m1_u32m1 (a, b, n); }
words result_on_second__vsm4r (words a, words b, words c, size_t n) /* its result overlaps a source */
{ return __riscv_vsm4r_vs_u32m1_u32m1 (a, b, n); }

words result_on_mask (vbool32_t mask, words a, uint32_t *p, size_t n) /* its result overlaps its mask */
{ return __riscv_vle32_mu (mask, a, p, n); }

typedef _Float16 halves __attribute__ ((vector_size (16)));
void mask_with_result (halves *out, _Float16 *p) /* its result overlaps its mask */
{ *out = (halves) { *p, *p, *p, *p, *p, *p, *p, *p }; }

words source_on_mask (vbool32_t mask, words a, words b, size_t n) /* it reads a register with two element widths */
{ return __riscv_vadd (mask, a, b, n); }

vuint64m2_t narrow_on_wide (vuint64m2_t a, words b, vuint64m2_t c, size_t n) /* it reads a register with two element widths */
{ return __riscv_vwaddu_wv (c, b, n); }

vuint64m2_t misalign_group (vuint64m2_t a, size_t n) /* cannot hold its mode */
{ return __riscv_vadd (a, a, n); }
