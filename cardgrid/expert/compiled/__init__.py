"""The expert in the compiled kernel. It makes the same moves as `expert.policy`."""
