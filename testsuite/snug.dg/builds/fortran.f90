! Dummy arguments, which Fortran lets the compiler take as distinct.
! { dg-do run }

subroutine square(a, c)
  integer(8) :: a(4, 4), c(4, 4), i, j
  !GCC$ unroll 4
  do j = 1, 4
    !GCC$ unroll 4
    do i = 1, 4
      c(i, j) = a(i, 1) * a(1, j) + a(i, 2) * a(2, j) + a(i, 3) * a(3, j) + a(i, 4) * a(4, j)
    end do
  end do
end subroutine

program main
  integer(8), volatile :: a(4, 4)
  integer(8) :: c(4, 4), i
  a = reshape([(i, i = 1, 16)], [4, 4])
  call square(a, c)
  if (any(c(:, 1) /= [90, 100, 110, 120]) .or. any(c(:, 4) /= [426, 484, 542, 600])) stop 1
  if (sum(c) /= 4944) stop 2
end program
