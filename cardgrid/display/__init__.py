"""What needs no kernel once it is shown: HTML, charts, scenes and the still picture."""
