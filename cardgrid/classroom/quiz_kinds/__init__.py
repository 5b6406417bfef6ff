"""The kit's kinds of question, one module for each lesson: a new `lesson06b.py` needs no listing.

A kind keeps its shape whatever its numbers, so that it is as hard for everyone. Its hints hold no
numbers of the student's, since the class report counts equal hints. Its working ends with the
calculation that gives the answer.
"""
