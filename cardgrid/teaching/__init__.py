"""The teacher's tools: students' copies, worksheets, `refresh` and `validate`.

No running lesson imports them, and the static site leaves them out.
"""
