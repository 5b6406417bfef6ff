"""The live boards: the table, the analysis board, puzzles and the lessons' small tables."""
