"""What a lesson and a class need: predictions, checks, controls and score sheets."""
