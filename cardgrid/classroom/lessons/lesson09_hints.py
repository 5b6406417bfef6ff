"""Hints that several exercises on the value of information share."""

from cardgrid.i18n import say


def two_means() -> str:
    return say(
        "Find two expected costs: that of your best move without a look, and that of your best "
        "move for each hidden card."
    )


def score_not_saving() -> str:
    return say(
        "That is your expected cost with the information. The question is how much lower it is "
        "than without."
    )


def no_blind_move() -> str:
    return say(
        "Even without a look, you need not stay with the hidden card. What is your best move then?"
    )


def wrong_sign() -> str:
    return say(
        "The size is right. But information lowers your cost: subtract the cost with it from the "
        "cost without."
    )


def tent() -> str:
    return say("Without a forecast, is hiring the tent your best move? Compare it with the risk.")


def what_you_save() -> str:
    return say(
        "Multiply the probability by what you save: the cost without the pair, minus the cost with "
        "it."
    )
