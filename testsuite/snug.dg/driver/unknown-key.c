/* { dg-options "-fplugin-arg-snug-verfy" } */
/* { dg-error "unknown option '-fplugin-arg-snug-verfy'; did you mean 'verify'" "" { target *-*-* } 0 } */

int unused;
