# The liveness pass.
