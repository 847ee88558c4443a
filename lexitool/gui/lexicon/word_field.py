"""A field for typing a word of one language, completed from the corpus."""

from collections.abc import Callable, Sequence

from lexitool.gui import theme
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.text_fields import LineField
from lexitool.services.lexicon.typing_help import completions, script_remark


class WordField(LineField):
    """The first Enter on a word in the wrong script only says so: the keyboard may not be switched."""

    def __init__(
        self,
        name: str,
        workspace: Workspace,
        language: Callable[[], str],
        remarked: Callable[[str], object],
        others: Callable[[str], Sequence[str]] = lambda typed: (),
    ) -> None:
        """`others` gives completions that come before the corpus's."""
        super().__init__(name, lambda typed: list(dict.fromkeys([*others(typed), *self._from_corpus(typed)])))
        self._workspace, self._language, self._remarked = workspace, language, remarked
        self._doubted = ""
        self.follow_language()

    def follow_language(self) -> None:
        if language := self._language():
            theme.set_font(self, font_for(self._workspace.writing(language)))

    def raises_doubt(self) -> bool:
        """True once for each new text that is remarked on."""
        if self.text().strip() in (self.saved, self._doubted) or not (remark := self.remark()):
            return False
        self._doubted = self.text().strip()
        self._remarked(f"{remark} Press Enter again to keep it so.")
        return True

    def remark(self) -> str:
        """Empty for a text that has been remarked on already."""
        text, language = self.text().strip(), self._language()
        if text == self._doubted:
            return ""
        return script_remark(text, language, self._workspace.vocabulary(language), self._workspace.lexicon)

    def _from_corpus(self, typed: str) -> list[str]:
        language = self._language()
        vocabulary, index = self._workspace.vocabulary(language), self._workspace.indexes.get(language)
        return completions(vocabulary, index, typed) if vocabulary and index else []
