/* { dg-options "-fplugin-arg-snug-core=spacemit-x6 -fplugin-arg-snug-merge-read=tu" } */
/* { dg-error "unknown value 'spacemit-x6' for '-fplugin-arg-snug-core'.*did you mean 'spacemit-x60'" "" { target *-*-* } 0 } */

int unused;
