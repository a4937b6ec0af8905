! Solves a dense linear system by LAPACK's LU factorization.
program solve
  integer, parameter :: n = 64
  double precision :: a(n, n), b(n)
  integer :: pivots(n), status, i, j
  do j = 1, n
    do i = 1, n
      a(i, j) = mod(i * i * 31 + j * j * j * 17 + i * j, 101) - 50
    end do
    b(j) = j
  end do
  call dgetf2(n, n, a, n, pivots, status)
  call dgetrs('N', n, 1, a, n, pivots, b, n, status)
  print '(es13.5)', sum(b * b)
end program
