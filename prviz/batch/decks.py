"""Several scenes as one slide deck."""

import hashlib
from collections.abc import Sequence
from functools import partial

from prviz import export
from prviz.batch.jobs import Job, once, prepare_loaded
from prviz.batch.reporter import Reporter
from prviz.batch.stamps import staleness
from prviz.batch.targets import Target
from prviz.errors import PrvizError
from prviz.pipeline import open_clip


class Deck:
    def __init__(self, jobs: Sequence[Job], target: Target) -> None:
        self._jobs, self._target = jobs, target
        self._source = hashlib.sha256("".join(job.source_of(target) for job in jobs).encode()).hexdigest()

    def staleness(self) -> str | None:
        return staleness(self._target.path, self._source)

    def render(self, reporter: Reporter) -> None:
        from prviz.export import pptx  # python-pptx is slow to import

        path, slides = self._target.path, []
        export.check_writable(path)
        for job in self._jobs:
            notify = once(partial(reporter.notice, job.request.path))
            try:
                prepared = prepare_loaded(job.loaded, notify).for_format(self._target.format)
                with (
                    reporter.progress(job.request.path.stem) as progress,
                    job.loaded.document.locating(),
                    export.explained(path),
                    open_clip(prepared, notify, progress) as clip,
                ):
                    slides += pptx.slides_of(clip)
            except PrvizError as error:
                reporter.error(error)
                raise not_written(self._target, str(job.request.path)) from None
        source = self._source if all(job.is_as_hashed() for job in self._jobs) else None
        with export.drafting(path, "pptx", source=source, on_backup=reporter.warning) as draft:
            pptx.write_slides(slides, draft)
        reporter.written(path)


def not_written(target: Target, culprits: str) -> PrvizError:
    return PrvizError(f"{target.path} is not written, because of {culprits}. Any earlier deck is unchanged.")
