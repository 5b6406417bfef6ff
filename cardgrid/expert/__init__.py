"""The expert: a small network, trained by playing against itself, that values every move.

Read it in this order: encoding, columns, vocabulary, features, network, judgement, policy, player,
chances, values, error_bars, rollouts. `compiled` is its twin in the kernel; `training` makes its
weights.
"""
