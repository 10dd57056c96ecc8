"""Set and mark Bayesian statistics homework."""
