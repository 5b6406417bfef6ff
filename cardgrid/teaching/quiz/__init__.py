"""`cardgrid quiz`: the same kinds of question for a whole class, with numbers for each student."""
