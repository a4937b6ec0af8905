/* Branches without members are none of this pass's business.  */

double
choose (double x, double y, int plain, long *count)
{
  double r;
  if (plain)
    r = x;
  else
    r = x / y, ++*count;
  return r * y;
}

/* { dg-final { same-as-stock } } */
