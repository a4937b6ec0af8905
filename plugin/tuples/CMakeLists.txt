# The tuples pass.
