"""Exact solvers, advice and game review."""
