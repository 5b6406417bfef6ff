"""What keeps notebooks honest: `cardgrid refresh` saves them clean, `cardgrid validate` checks."""
