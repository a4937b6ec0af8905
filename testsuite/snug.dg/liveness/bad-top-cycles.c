/* { dg-options "-fplugin-arg-snug-top-cycles=-3" } */
/* { dg-error "invalid value '-3' for '-fplugin-arg-snug-top-cycles'; expected a whole number from 0 to 100" "" { target *-*-* } 0 } */

int unused;
