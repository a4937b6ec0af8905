# The merge pass.
