"""What one page of a figure holds."""

from dataclasses import dataclass

from prviz.panels.kind import METRICS_OF_THE_PAGE
from prviz.scene.panels import Panels
from prviz.text.language import Language


@dataclass(frozen=True)
class PageSpec:
    title: str | None
    panels: Panels
    metrics: tuple[str, ...]
    fewer_panels: tuple[Panels, ...] = ()
    """What it may hold instead when room is short. Panels that the scene names are never dropped."""

    @property
    def drawn(self) -> list[str]:
        """The values that its panels show, with its own metrics first."""
        names = [name for entry in self.panels.entries for name in entry.kind.shows]
        is_about_metrics = METRICS_OF_THE_PAGE in names or not names
        return list(dict.fromkeys([*(self.metrics if is_about_metrics else ()), *names]))

    def title_in(self, language: Language) -> str:
        """By default, the names of the metrics."""
        if self.title is not None:
            return self.title
        names = [language.word(name, in_a_sentence=index > 0) for index, name in enumerate(self.metrics)]
        if len(names) < 2:
            return "".join(names)
        return language.say("title", first=", ".join(names[:-1]), second=names[-1])
