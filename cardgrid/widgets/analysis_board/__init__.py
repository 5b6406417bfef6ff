"""The analysis board, and the editor in which its position is set up."""

from cardgrid.widgets.analysis_board.widget import AnalysisBoard

__all__ = ["AnalysisBoard"]
