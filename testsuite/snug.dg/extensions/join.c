/* Every value that reaches the joins is sign-extended already.  */
/* { dg-do compile { target riscv64-*-* } } */
void
relax (int *row, const int *above, long n, int gap)
{
  int left = row[0];
  for (long j = 1; j < n; j++)
    {
      int diagonal = above[j - 1] + 1, up = above[j] + gap;
      left += gap;
      left = up < left ? up : left;
      left = diagonal < left ? diagonal : left;
      row[j] = left;
    }
}

/* { dg-final { before-gcc 15 {improves-to {\tsext\.w\t} 0} } } */
/* { dg-final { same-with-debug-info } } */
