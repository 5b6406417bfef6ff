"""The card table, and the parts that only it holds: the replay, the review and the menus."""

from cardgrid.widgets.table.widget import Table

__all__ = ["Table"]
