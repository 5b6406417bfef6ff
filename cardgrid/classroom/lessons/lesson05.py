"""Lesson 05, "Take the 4, or draw?": decision trees, and what a choice is worth."""

from fractions import Fraction
from statistics import mean

from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    Number,
    OneOf,
    button,
    control,
    exercise,
    prediction,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    flips,  # flips(count, seed): so many cards, each from a full deck
)
from cardgrid.classroom.lessons.tree_charts import (
    Node,  # a box: Node(label, words on its branch, children, lit=whether it stands out)
    Tree,  # a chart of the boxes that grow from one Node
)
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution, one_turn

__all__ = ["decision_tree", "try_a_limit", "with_a_high_card", "worth_of_choosing"]

SEED = 5
PAIR = Position(["9 0 ? ? / 9 ? 12 ? / ? 1 ? ?", "3 ? 5 ? / ? 0 ? 2 / 7 ? ? ?"], discard=[9])


def draw_cost(old: int | Fraction, card: Distribution = CARD) -> Fraction:
    """The mean cost of a cell worth `old`, once you may put a drawn card there."""
    return card.expect(lambda value: min(value, old))


def _take_or_draw(question: str, old: int | Fraction, why: str) -> Guess:
    options = [say("Take the 4"), say("Draw"), say("It makes no difference")]
    answer = options[2 if draw_cost(old) == 4 else draw_cost(old) < 4]
    return Guess(question, answer, options=options, why=why)


@prediction("05.four")
def _four() -> Guess:
    return _take_or_draw(
        say("Which move lowers your total more, on average, this turn?"),
        CARD.mean,
        say("And yet a 4 is better than the average card! How can that be?"),
    )


@prediction("05.twelve")
def _twelve() -> Guess:
    return _take_or_draw(
        say(
            "The same 4, but now you have a 12 face up. "
            "Which move lowers your total more, on average, this turn?"
        ),
        12,
        say("Our new rule gets this one wrong. Let’s see why."),
    )


@exercise("05.saving")
def _saving() -> Number:
    return Number(
        CARD.mean - 2,
        wrong={
            2: say("That is what the cell costs afterwards. How much less is it than before?"),
            2 - CARD.mean: say(
                "That is the change in your total. Give the saving as a positive number."
            ),
            2 + CARD.mean: say("The 2 replaces the face-down card. It isn’t added to it."),
            CARD.mean: say("You get rid of that much, but the 2 still counts against you."),
        },
        also=[round(CARD.mean, 2) - 2],  # the question rounds the mean
        hint=say("What did that cell cost before, on average? What does it cost now?"),
        why=say("Now and then you will throw away a −2. It was still a saving on average."),
    )


@exercise("05.toy")
def _toy() -> Number:
    toy = Distribution([0, 4, 11])
    kept = [value for value in toy if value < toy.mean]
    return Number(
        draw_cost(toy.mean, toy),
        wrong={
            toy.mean: say("That is the cost if you keep whatever you draw. Would you keep the 11?"),
            mean(kept): say(
                "That is the average of the cards you keep. Sometimes you draw the 11: "
                "what does the cell cost then?"
            ),
            Fraction(sum(kept), len(toy)): say(
                "Refusing the 11 isn’t free: you are left with the face-down card."
            ),
            (mean(kept) + toy.mean) / 2: say(
                "Keeping and refusing are not equally likely. "
                "How many of the three cards do you keep?"
            ),
            toy.expect(lambda value: 0 if value == 0 else toy.mean): say(
                "Once you have drawn the 4, your only other option is the face-down card. "
                "Which is lower?"
            ),
            draw_cost(CARD.mean, toy): say(
                "Nearly. The face-down card comes from this deck too: use this deck’s mean."
            ),
        },
        hint=say(
            "Find the mean of the face-down card. "
            "For each card that you could draw, take the lower of the two. Then average."
        ),
        why=say("Decide at the tips of the tree first, then average your way back."),
    )


@exercise("05.pair")
def _pair() -> OneOf:
    values = one_turn(PAIR)
    best = min(values, key=values.__getitem__)

    def hint(move: Move) -> str:
        if move.cell is None:
            return say("That is what the rule says, but the rule never looks at columns. Do you?")
        return (
            say("That saves a little. Another cell saves far more: look down each column.")
            if PAIR.grid[move.cell] == 12
            else say("The 9 does you no good there. Where could it make some cards disappear?")
        )

    return OneOf(
        best,
        wrong={"take": say('Take it, yes, but where does it go? Add the cell, as in "take B2".')}
        | {m: hint(m) for m in values if m != best},
        hint=say(
            'Write "draw", or "take" and a cell, such as "take B2". '
            "Columns are A to D and rows are 1 to 3."
        ),
        why=say(
            "Three 9s, and the column goes. That beats drawing by about {points} points.",
            points=number(values["draw"] - values[best]),
        ),
    )


@exercise("05.should_take")
def _should_take() -> Function:
    ignores_drawing = say(
        "It isn’t enough for the discard to improve your grid. It must beat drawing."
    )
    return Function(
        lambda discard, highest: discard < draw_cost(max(highest, CARD.mean)),
        [(discard, highest) for highest in (12, 8, 6, 5, 2, 0) for discard in range(7)],
        wrong={
            (lambda discard, highest: discard <= 3): say(
                "That is the simple rule. Yours must look at highest too."
            ),
            (lambda discard, highest: discard < highest): ignores_drawing,
            (lambda discard, highest: discard < CARD.mean): ignores_drawing,
            (lambda discard, high: discard < max(high, CARD.mean)): ignores_drawing,
            (lambda discard, highest: discard < draw_cost(highest)): say(
                "If your highest card is low, you would replace a face-down card instead."
            ),
            (lambda discard, high: discard > draw_cost(max(high, CARD.mean))): say(
                "Your answers are the wrong way round: the lower cost wins."
            ),
        },
        hint=say(
            "First find the cost of the cell that you would replace. "
            "Then compare the discard with draw_cost of that, and return True or False."
        ),
        why=say("That is the heart of a bot. You will write a whole one in lesson 08."),
    )


@exercise("05.two_draws")
def _two_draws() -> Number:
    one = draw_cost(CARD.mean)
    return Number(
        draw_cost(one),
        wrong={
            one: say(
                "That is the cost with one draw. It is what you fall back on if you refuse the "
                "first card."
            ),
            2 * one - CARD.mean: say(
                "The second draw doesn’t save as much as the first: often you won’t even use it."
            ),
            CARD.expect(lambda first: first if first < CARD.mean else one): say(
                "With another draw to come, would you still keep a 4 or a 5?"
            ),
            CARD.expect(lambda first: draw_cost(min(Fraction(first), CARD.mean))): say(
                "That is the cost if you may see both cards and then choose. "
                "Here a refused card is gone."
            ),
        },
        digits=3,
        hint=say(
            "Start at the end. If you refuse the first card, what does the cell cost? "
            "Keep the first card only if it beats that."
        ),
        why=say(
            "With two draws to come, even a 3 is not worth taking. "
            "The more chances you have left, the pickier you can be."
        ),
    )


def try_a_limit() -> Control:
    """The average cost of drawing, for each limit on the cards that you keep."""

    def draw(limit: int, again: int) -> Chart:
        cards = flips(40_000, SEED + again)
        turns = list(zip(cards[::2], cards[1::2], strict=True))
        costs = {
            most: sum(drawn if drawn <= most else hidden for drawn, hidden in turns) / len(turns)
            for most in CARD
        }
        chart = Chart(
            say(
                "Draw, and keep cards up to {limit}: the cell costs {cost} on average",
                limit=number(limit),
                cost=number(costs[limit], 2),
            ),
            x=say("Highest card that you keep"),
            y=say("Average cost of the cell"),
            text=say(
                "Each bar is measured on the same {count} turns. "
                "A bar below the dashed line beats taking the 4.",
                count=number(len(turns)),
            ),
            y_range=(0, 5.5),
        )
        return chart.bars(costs, highlight=[limit]).mark(say("Take the 4"), y=4)

    limit = slider(say("Highest card that you keep"), list(CARD), start=12)
    return control(draw, limit=limit, again=button(say("Deal again")))


def _tree(discard: int, old: int | Fraction) -> Tree:
    """Take or draw, for a cell that costs `old` as it stands."""
    drawing, keep = draw_cost(old), CARD.at_most(old)
    kept = CARD.expect(lambda value: value if value <= old else 0) / keep
    values = {"card": number(discard), "cost": number(drawing, 2), "old": number(old, 2)}

    def share(chance: Fraction) -> str:
        return f"{len(ALL_CARDS) * chance}/{len(ALL_CARDS)}"

    draws = drawing <= discard
    low = say("{limit} or less: keep it\nmean cost {cost}", limit=int(old), cost=number(kept, 2))
    after = [Node(low, share(keep), lit=draws)]
    sums = [f"{share(keep)} × {number(kept, 2)}"]
    if keep < 1:
        high = say(
            "{limit} or more: refuse it\nmean cost {cost}", limit=int(old) + 1, cost=values["old"]
        )
        after.append(Node(high, share(1 - keep), lit=draws))
        sums.append(f"{share(1 - keep)} × {values['old']}")
    take = Node(say("Take the {card}\ncost {card}", **values), lit=discard <= drawing)
    draw = Node(say("Draw: chance chooses\nmean cost {cost}", **values), children=after, lit=draws)
    gap = number(abs(drawing - discard), 2)
    if discard == drawing:
        title = say("Taking the {card} and drawing are equally good", **values)
    elif draws:
        title = say("Draw: it beats taking the {card} by {gap} points", gap=gap, **values)
    else:
        title = say("Take the {card}: it beats drawing by {gap} points", gap=gap, **values)
    text = say(
        "Drawing costs {terms} ≈ {cost}. The better move is in thick orange.",
        terms=" + ".join(sums),
        **values,
    )
    root = Node(say("You choose:\nthe lower cost"), children=[take, draw], lit=True)
    return Tree(title, root, text=text, row=210 // root.leaves)


def decision_tree() -> Control:
    """The tree for a face-down cell, as the discard changes."""
    discard = slider(say("Top discard"), list(CARD), start=4)
    return control(lambda discard: _tree(discard, CARD.mean), discard=discard)


def with_a_high_card() -> Control:
    """The tree when the card to replace is face up."""
    highest = slider(say("Your highest card"), range(6, 13), start=12)
    return control(_tree, discard=slider(say("Top discard"), list(CARD), start=4), old=highest)


def worth_of_choosing() -> Control:
    """What the right to refuse is worth, in decks with the same mean and different spreads."""

    def draw(reach: int) -> Chart:
        card = Distribution(range(5 - reach, 5 + reach + 1))
        worth = number(card.mean - draw_cost(card.mean, card), 2)
        ends = {"low": number(min(card)), "high": number(max(card))}
        return Chart(
            say(
                "With cards from {low} to {high}, the choice is worth {worth} points",
                worth=worth,
                **ends,
            ),
            x=say("Card drawn"),
            y=say("Points saved"),
            text=say(
                "In this made-up deck each dot is equally likely, and the mean card is 5. "
                "The choice is worth the average height of the dots."
            ),
            x_range=(-5.5, 15.5),
            y_range=(-0.5, 10.5),
        ).points({value: max(0, card.mean - value) for value in card})

    return control(draw, reach=slider(say("How far the cards reach from 5"), range(11), start=7))
