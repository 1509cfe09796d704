"""Rendering or checking many inputs, where one bad scene does not stop the others."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Protocol

from prviz.batch.inputs import expand_inputs
from prviz.batch.jobs import Job
from prviz.batch.targets import Target
from prviz.errors import PrvizError
from prviz.export.clip import Progress
from prviz.scene.loading import Flags, Request
from prviz.scene.output import Destination


class Reporter(Protocol):
    def written(self, path: Path) -> None: ...
    def fresh(self, path: Path) -> None: ...
    def stale(self, path: Path, reason: str) -> None: ...
    def notice(self, source: Path, text: str) -> None: ...
    def warning(self, text: str) -> None: ...
    def error(self, error: Exception) -> None: ...
    def progress(self, label: str) -> AbstractContextManager[Progress]: ...


@dataclass
class Batch:
    inputs: Sequence[Path]
    flags: Flags
    destination: Destination | None
    reporter: Reporter
    files: list[Path] = field(default_factory=list)
    """Every file that the last run read or tried to read."""

    def check(self) -> None:
        for job, targets in self._plan():
            for target in targets:
                if reason := job.staleness(target):
                    self.reporter.stale(target.path, reason)

    def render(self, force: bool = False) -> None:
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

    def _plan(self) -> list[tuple[Job, list[Target]]]:
        self.files = []
        paths, errors = expand_inputs(self.inputs)
        plan = []
        for path in paths:
            try:
                job = Job(Request(path, self.flags), self.files)
                plan.append((job, targets := job.targets(self.destination)))
                if "max-size" in self.flags and all(target.format != "gif" for target in targets):
                    self.reporter.notice(path, "--max-size applies to GIFs, and this writes none.")
            except PrvizError as error:
                errors.append(error)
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
