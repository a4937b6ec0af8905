# Stops after each store to FIRST. On a line, gdb would break in only one copy within a scope.
define show
  while first != $arg0
    nexti
  end
  printf "at %lx: %ld %ld %ld\n", $pc, a, b, product
end
break put
run
show 5
continue
show 2
