"""The expert's figures, held against what really happens. It needs numba and SciPy.

`games` checks and corrects its chances to win. `truth` plays moves out, and `misses` sizes the
error bars from that. `analysis.calibrate` runs them; `benchmarks/calibration.py` checks the result.
"""
