/* { dg-options "-fplugin-arg-snug-only=arms,livenes" } */
/* { dg-error "unknown value 'livenes' for '-fplugin-arg-snug-only'.*did you mean 'liveness'" "" { target *-*-* } 0 } */

int unused;
