"""The card table, and the parts that only it holds: the replay, review, menus and saves."""

from cardgrid.widgets.table.widget import Table

__all__ = ["Table"]
