"""How the expert's weights are made: `python -m cardgrid.training`.

`selfplay` plays rounds and turns them into examples, `learner` fits the network to them, `sharing`
lets similar facts learn together, and `run` alternates the two.
"""
