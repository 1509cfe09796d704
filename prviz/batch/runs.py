"""Rendering or checking many inputs, where one bad scene does not stop the others."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from prviz.batch.decks import Deck, not_written
from prviz.batch.inputs import expand_inputs
from prviz.batch.jobs import Job
from prviz.batch.reporter import Reporter
from prviz.batch.targets import Target
from prviz.core.formats import format_of
from prviz.errors import PrvizError, listing
from prviz.scene.loading import Flags, Request
from prviz.scene.output import Destination


@dataclass
class Batch:
    inputs: Sequence[Path]
    flags: Flags
    destination: Destination | None
    reporter: Reporter
    files: list[Path] = field(default_factory=list)
    """Every file that the last run read or tried to read."""

    def check(self) -> None:
        if target := self._shared_deck():
            if (deck := self._plan_deck(target)) and (reason := deck.staleness()):
                self.reporter.stale(target.path, reason)
            return
        for job, targets in self._plan():
            for target in targets:
                if reason := job.staleness(target):
                    self.reporter.stale(target.path, reason)

    def render(self, force: bool = False) -> None:
        if target := self._shared_deck():
            self._render_deck(target, force)
            return
        work = []
        for job, targets in self._plan():
            needed = [target for target in targets if force or job.staleness(target)]
            for target in targets:
                if target not in needed:
                    self.reporter.fresh(target.path)
            if needed:
                work.append((job, needed))
        if len(work) > 1:
            from prviz.batch.workers import cores

            if cores() > 1:
                self._render_in_parallel(work)
                return
        for job, targets in work:
            try:
                with self.reporter.progress(job.request.path.stem) as progress:
                    notify = partial(self.reporter.notice, job.request.path)
                    job.render(targets, notify, self.reporter.written, progress, self.reporter.warning)
            except Exception as error:
                self.reporter.error(error)

    def _render_in_parallel(self, work: list[tuple[Job, list[Target]]]) -> None:
        from prviz.batch.workers import in_parallel

        # Long scenes first, so that no core is left alone with one at the end.
        work.sort(key=lambda each: (each[0].scene.is_still, -len(each[1]), -len(each[0].scene.story)))
        events = in_parallel([(job.request, targets) for job, targets in work])
        with self.reporter.progress(f"{len(work)} scenes") as progress, closing(events):
            done = 0
            progress(done, len(work))
            for source, kind, value in events:
                match kind:
                    case "notice":
                        self.reporter.notice(source, value)
                    case "warning":
                        self.reporter.warning(value)
                    case "written":
                        self.reporter.written(value)
                    case "finished":
                        done += 1
                        if value:
                            self.reporter.error(value)
                progress(done, len(work))

    def _shared_deck(self) -> Target | None:
        """If several inputs are to be one deck."""
        path = self.destination
        if not isinstance(path, Path) or format_of(path) != "pptx" or path.is_dir():
            return None
        if len(self.inputs) == 1 and len(expand_inputs(self.inputs)[0]) < 2:
            return None
        if "stops" in self.flags:
            raise PrvizError("a deck has a slide for each stop already. Leave out --stops, or give one input.")
        return Target(path, "pptx")

    def _render_deck(self, target: Target, force: bool) -> None:
        deck = self._plan_deck(target)
        if deck is None:
            return
        if not force and not deck.staleness():
            self.reporter.fresh(target.path)
            return
        try:
            deck.render(self.reporter)
        except Exception as error:
            self.reporter.error(error)

    def _plan_deck(self, target: Target) -> Deck | None:
        """In the order given, and as often as given."""
        self.files = []
        jobs, culprits = [], []
        for given in self.inputs:
            paths, errors = expand_inputs([given])
            for problem in errors:
                self.reporter.error(problem)
                culprits.append(str(given))
            for path in paths:
                try:
                    jobs.append(job := Job(Request(path, self.flags), self.files))
                    job.targets(self.destination)[0].refuse_replacing(self.files)
                except PrvizError as error:
                    self.reporter.error(error)
                    culprits.append(str(path))
        if culprits:
            self.reporter.error(not_written(target, listing(culprits)))
            return None
        return Deck(jobs, target)

    def _plan(self) -> list[tuple[Job, list[Target]]]:
        self.files = []
        paths, errors = expand_inputs(self.inputs)
        plan = []
        for path in paths:
            try:
                job = Job(Request(path, self.flags), self.files)
                plan.append((job, job.targets(self.destination)))
            except PrvizError as error:
                errors.append(error)
        formats = {target.format for _, targets in plan for target in targets}
        if "max-size" in self.flags and formats and "gif" not in formats:
            errors.append(PrvizError("--max-size fits only GIFs, and this writes none. Leave it out, or write a GIF."))
            plan = []
        refused = set()
        claims = defaultdict(list)
        for job, targets in plan:
            try:
                for target in targets:
                    target.refuse_replacing(self.files)
            except PrvizError as error:
                errors.append(error)
                refused.add(job)
            for target in targets:
                # Names that differ only in case are one file on Windows and macOS.
                claims[str(target.path.resolve()).casefold()].append((job, target))
        clashes = [claim for claim in claims.values() if len(claim) > 1]
        for claim in clashes:
            sources = " and ".join(str(job.request.path) for job, _ in claim)
            errors.append(
                PrvizError(f"{sources} would write the same file, {claim[0][1].path}. Rename one, or move its output.")
            )
        for problem in errors:
            self.reporter.error(problem)
        refused |= {job for claim in clashes for job, _ in claim}
        return [(job, targets) for job, targets in plan if job not in refused]
