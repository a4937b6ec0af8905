/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-mgeneral-regs-only" } */
#include "put.h"

__attribute__ ((no_caller_saved_registers)) PUT (keeps_all)

/* { dg-final { scan-dump snug_frames {declined: it has a prologue of a special kind} } } */
