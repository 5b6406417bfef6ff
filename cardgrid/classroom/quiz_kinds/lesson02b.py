"""Questions on events: unions, complements and two-way tables."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("02b.union", phrase("A multiple, or a high number"))
def _union(pick: Pick) -> Question:
    tickets, step, above = pick(range(40, 61)), pick([3, 4, 5]), pick(range(21, 34))
    a, b = tickets // step, tickets - above
    both = a - above // step
    return Question(
        say(
            "Tickets are numbered from 1 to {tickets}, and you pick one at random. A is the event "
            "“a multiple of {step}”, and B is “greater than {above}”. Find P(A ∪ B).",
            tickets=tickets,
            step=step,
            above=above,
        ),
        Fraction(a + b - both, tickets),
        wrong=[
            (Fraction(a + b, tickets), say("The outcomes of A ∩ B were counted twice.")),
            (Fraction(both, tickets), say("That is P(A ∩ B). The sign ∪ means “or”.")),
            (Fraction(a + b - 2 * both, tickets), say("A ∪ B includes the outcomes in both.")),
        ],
        hint=say("Count the outcomes in A, in B and in both."),
        working="P(A ∪ B) = P(A) + P(B) − P(A ∩ B)" + f" = ({a} + {b} − {both}) / {tickets}",
    )


@quiz_kind("02b.table", phrase("A two-way table"))
def _table(pick: Pick) -> Question:
    both, only_a, only_b, neither = pick(range(12, 70), 4)
    total = both + only_a + only_b + neither
    return Question(
        say(
            "The table counts the students of a school. You pick one at random. A is the event "
            "“takes the bus”, and B is “eats at the canteen”. Find P(A′ ∩ B)."
        ),
        Fraction(only_b, total),
        table=[
            ["", say("Canteen"), say("No canteen")],
            [say("Bus"), both, only_a],
            [say("No bus"), only_b, neither],
        ],
        wrong=[
            (Fraction(both, total), say("That is P(A ∩ B). A′ means “not A”.")),
            (Fraction(only_a, total), say("That is A without B. You want B without A.")),
            (
                Fraction(only_b, only_b + neither),
                say("Divide by all the students, not by one row."),
            ),
            (Fraction(total - only_a, total), say("That is a union. The sign ∩ means “and”.")),
        ],
        hint=say("An intersection is one cell of the table."),
        working=say("These students eat at the canteen and do not take the bus:")
        + f" {only_b} / ({both} + {only_a} + {only_b} + {neither})",
    )


@quiz_kind("02b.neither", phrase("Neither one nor the other"))
def _neither(pick: Pick) -> Question:
    a, b, both = (Fraction(pick(range(*ends)), 100) for ends in ((25, 50), (25, 50), (5, 20)))
    return Question(
        say(
            "Two events have P(A) = {a}, P(B) = {b} and P(A ∩ B) = {both}. What is the "
            "probability that neither happens?",
            a=figure(a),
            b=figure(b),
            both=figure(both),
        ),
        1 - (a + b - both),
        wrong=[
            (a + b - both, say("That is P(A ∪ B). You want its complement.")),
            (1 - a - b, say("The outcomes of A ∩ B were counted twice.")),
            (1 - both, say("That is “not both”, which allows one of the two to happen.")),
        ],
        hint=say("Find P(A ∪ B) first."),
        working=say("“Neither” is the complement of the union.")
        + f" 1 − P(A ∪ B) = 1 − ({figure(a)} + {figure(b)} − {figure(both)})",
    )
