"""The teacher's tools: students' copies, worksheets, JupyterLab, the site, refresh, validate.

No running lesson imports them, and the static site leaves them out.
"""
