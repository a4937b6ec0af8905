/* { dg-options "-fplugin-arg-snug-skip" } */
/* { dg-error "missing value for '-fplugin-arg-snug-skip'" "" { target *-*-* } 0 } */

int unused;
