/* { dg-options "-fopt-info-missed" } */
int next (int x) { return x + 1; } /* { dg-message "missed: snug: liveness: keeps the order of next: registers suffice" } */
