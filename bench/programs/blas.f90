! Multiplies complex matrices with the reference BLAS.
program multiply
  integer, parameter :: n = 24
  complex(8) :: a(n, n), c(n, n)
  integer :: i, j
  do j = 1, n
    do i = 1, n
      a(i, j) = cmplx(mod(i * 7 + j, 11), mod(i + j * 5, 13), 8)
    end do
  end do
  call zgemm('N', 'N', n, n, n, (1d0, 1d0), a, n, a, n, (0d0, 0d0), c, n)
  call zgemm('C', 'N', n, n, n, (1d0, 1d0), a, n, a, n, (1d0, 0d0), c, n)
  print '(2es13.5)', sum(c)
end program
