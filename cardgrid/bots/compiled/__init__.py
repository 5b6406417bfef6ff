"""The rule-based bots in the compiled kernel. They make the same moves as their twins."""
