# The arms pass.
