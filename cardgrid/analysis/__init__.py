"""Exact solvers, advice and game review.

`advice`, `which_card`, `review` and `solitaire` are what users call. A move's `values` come from
`endgame` (with `final_scores`) where that applies and from the expert elsewhere; `close_calls`
plays them out, and `reasons` puts them in words. `column_model` is the calculation of `which_card`,
and `luck` that of `review`. `calibrate` measures the expert's errors, with `calibration`.
"""
