# The run-time part of an s390x replica. Nothing here changes the condition code.
#
# It writes a pair of 32-bit addresses to PIPE for each stretch of code that runs without a taken
# branch. Translated code comes here with its %r1 to %r3 in SAVED, and the address of the original
# instruction in %r2. The symbols that are not set here come from image.py.

	# These are low enough to need no base register.
	.set	SPARE, SAVED + 24
	.set	CURSOR, SPARE + 32
	.set	TARGET, CURSOR + 8
	.set	RESUME, TARGET + 8
	.set	ZEROS, RESUME + 8
	.set	BUFFER, ZEROS + 16
	.set	BUFFER_END, BUFFER + 0x40000

	.macro	set_auxiliary type, value
	cgijne	%r2, \type, 9f
	llilf	%r3, \value
	stg	%r3, -8(%r1)
9:
	.endm

	.macro	end_stretch
	lg	%r3, CURSOR
	st	%r2, 4(%r3)
	la	%r3, 8(%r3)
	stg	%r3, CURSOR
	.endm

start:
	stmg	%r1, %r3, SAVED
	lghi	%r2, 4			# A fault only ends the attempt: set RLIMIT_CORE to 0.
	lay	%r3, ZEROS
	svc	75
	lay	%r3, BUFFER
	stg	%r3, CURSOR
	# Show the C library the original's headers. The vector follows argv and the environment.
	lg	%r1, 0(%r15)
	sllg	%r1, %r1, 3
	la	%r1, 16(%r1,%r15)
1:	lg	%r2, 0(%r1)
	la	%r1, 8(%r1)
	cgijne	%r2, 0, 1b
2:	lg	%r2, 0(%r1)
	la	%r1, 16(%r1)
	set_auxiliary 3, HEADERS
	set_auxiliary 5, HEADER_COUNT
	set_auxiliary 9, ENTRY
	cgijne	%r2, 0, 2b
	llilf	%r1, ENTRY
	j	enter

# Goes to the original address in %r1.
branch:
	end_stretch
	lay	%r2, BUFFER_END
	clgrjl	%r3, %r2, enter
	bras	%r3, flush
enter:
	llilf	%r2, TEXT_END
	clgrjhe	%r1, %r2, vdso
	llilf	%r2, TEXT
	clgrjl	%r1, %r2, give_up
	lg	%r3, CURSOR
	st	%r1, 0(%r3)
	sllg	%r1, %r1, 1
	lgfi	%r2, TABLE - 2 * TEXT
	llgf	%r1, 0(%r1,%r2)
	stg	%r1, TARGET
	lmg	%r1, %r3, SAVED
	bi	TARGET

# Code outside the executable runs as it is, and is not counted.
vdso:
	stg	%r1, TARGET
	stg	%r14, RESUME
	lmg	%r1, %r3, SAVED
	larl	%r14, 1f
	bi	TARGET
1:	stmg	%r1, %r3, SAVED
	lg	%r14, RESUME
	lgr	%r1, %r14
	j	enter

# Makes the call whose number is in %r1. It may be the last thing that the program does.
system_call:
	.irp	number, 2, 120, 190, 435	# fork, clone, vfork and clone3 would share the buffer.
	lghi	%r3, \number
	cgrje	%r1, %r3, give_up
	.endr
	end_stretch
	bras	%r3, flush
	la	%r2, 2(%r2)
	stg	%r2, RESUME
	lmg	%r2, %r3, SAVED + 8
	svc	0
	stg	%r2, SAVED + 8
	lg	%r1, RESUME
	j	enter

# Returns to %r3.
flush:
	stmg	%r1, %r4, SPARE
	lghi	%r2, PIPE
	lay	%r3, BUFFER
	lg	%r4, CURSOR
	lay	%r4, -BUFFER(%r4)
	svc	4			# write
	cgrjne	%r2, %r4, give_up
	stg	%r3, CURSOR
	lmg	%r1, %r4, SPARE
	br	%r3

give_up:
	lghi	%r2, 1
	svc	248			# exit_group
