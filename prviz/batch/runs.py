"""Rendering or checking many inputs, where one bad scene does not stop the others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from prviz.batch.console import Console
from prviz.batch.inputs import distinct, expand_inputs, request_of
from prviz.batch.jobs import HashedScene, Job, no_deck
from prviz.batch.targets import targets_of
from prviz.core.formats import format_of
from prviz.errors import PrvizError
from prviz.scene.loading import Flags
from prviz.scene.output import Destination


@dataclass
class Batch:
    inputs: Sequence[Path]
    flags: Flags
    destination: Destination | None
    console: Console
    files: list[Path] = field(default_factory=list)
    """Every file that the last run read or tried to read."""

    def check(self) -> None:
        for job in self._plan():
            for target in job.targets:
                if reason := job.staleness(target):
                    self.console.stale(target.path, reason)

    def render(self, force: bool = False) -> None:
        jobs = []
        for job in self._plan():
            needed = []
            for target in job.targets:
                if force or job.staleness(target):
                    needed.append(target)
                else:
                    self.console.remark(f"{target.path} is up to date")
            if needed:
                jobs.append(replace(job, targets=needed))
        if len(jobs) > 1:
            from prviz.batch.workers import cores, render_in_parallel  # one job needs no multiprocessing

            if cores() > 1:
                render_in_parallel(jobs, self.console)
                return
        for job in jobs:
            job.report_to(self.console)

    def _plan(self) -> list[Job]:
        """The jobs that can be done. Why the others cannot is reported."""
        self.files = []
        paths = expand_inputs(self.inputs)
        deck = self._deck_of(paths)
        jobs, culprits = [], []
        for path in paths if deck else distinct(paths):
            try:
                hashed = HashedScene(request_of(path, self.flags), self.files)
                jobs.append(Job([hashed], targets_of(hashed.scene, path.stem, self.destination, self.flags)))
            except PrvizError as error:
                self.console.error(error)
                culprits.append(path)
        if deck and culprits:
            self.console.error(no_deck(deck, culprits))
            return []
        if deck:
            jobs = [Job([job.inputs[0] for job in jobs], jobs[0].targets[:1])]
        if "max-size" in self.flags and jobs and not any(each.format == "gif" for job in jobs for each in job.targets):
            self.console.error(PrvizError("--max-size fits only GIFs, and this writes none. Leave it out."))
            return []
        return self._without_clashes(jobs)

    def _deck_of(self, paths: Sequence[Path]) -> Path | None:
        """The deck that several inputs are to make, in the order given and as often as given."""
        deck = self.destination
        if len(paths) < 2 or not isinstance(deck, Path) or format_of(deck) != "pptx" or deck.is_dir():
            return None
        if "stops" in self.flags:
            raise PrvizError("a deck has a slide for each stop already. Leave out --stops, or give one input.")
        return deck

    def _without_clashes(self, jobs: Sequence[Job]) -> list[Job]:
        """No job may write over an input, or over what another writes."""
        writers = defaultdict(list)
        for job in jobs:
            for target in job.targets:
                writers[target.identity].append(job)
        allowed = []
        for job in jobs:
            try:
                for target in job.targets:
                    target.refuse_replacing(self.files)
                    if others := [other.name for other in writers[target.identity] if other is not job]:
                        clash = f"{job.name} would write the same file as {others[0]}, {target.path}."
                        raise PrvizError(f"{clash} Rename one, or move its output.")
                allowed.append(job)
            except PrvizError as error:
                self.console.error(error)
        return allowed
