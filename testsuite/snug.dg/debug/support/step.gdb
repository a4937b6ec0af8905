# Prints the variables at each instruction of scattered.
break scattered
run
while $_caller_is ("scattered", 0)
  info locals
  stepi
end
kill
