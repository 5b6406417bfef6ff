"""What shows in a notebook: the table, its panels, pictures and charts."""
