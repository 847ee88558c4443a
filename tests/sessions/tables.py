from lexitool.formats.sessions.score_table import plain_scores
from lexitool.formats.sessions.scores.choices import Choices
from lexitool.formats.sessions.scores.sheet import load_sheet
from lexitool.progress import Progress


def read_scores(path):
    """As `lexitool agreement` does when it is given no options."""
    return plain_scores(load_sheet(path, Progress()), Choices())
