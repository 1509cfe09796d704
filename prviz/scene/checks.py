"""The rules between a scene's keys, and between a scene and its data."""

from collections.abc import Iterator, Sequence

from prviz.core.families import share_their_rows
from prviz.core.frames import MAX_FRAMES, Frame
from prviz.core.intervals import AREAS
from prviz.core.metrics import NOT_OVER_CLASSES
from prviz.core.scores import MAX_MODELS, Scores
from prviz.core.specs import NO_THRESHOLD
from prviz.errors import KeyPath, PrvizError, SettingError
from prviz.options import Mistake
from prviz.scene.model import Scene
from prviz.scene.motion import MOTIONS
from prviz.text.captions import live_value, mentions

_NEEDS_COSTS = "needs costs. Add them, as in costs: {fp: 10, fn: 60}."
_NEEDS_SCORES = "needs scores, and counts have none."


def mistakes_in(scene: Scene) -> Iterator[Mistake]:
    if len({source.has_scores for source in scene.data}) > 1:
        yield ("data",), "mixes counts with scores, which share no threshold. Keep one kind."
        return
    if not scene.awaits_its_lesson:
        yield from _in_pages(scene)
    yield from _in_motion(scene)
    for key, caption, has_threshold in _captions(scene):
        yield from ((key, mistake) for mistake in _in_text(scene, caption, has_threshold))
    if not scene.has_scores:
        yield from _with_counts(scene)
    if scene.intervals and scene.moves("prevalence"):
        remedy = "Remove one of them; {pr_curve: {band: 0.95}} works with both."
        yield ("intervals",), f"need counts that were observed, and a prevalence gives expected ones. {remedy}"
    # Groups can only add models, so what is too many already is known before the data is read.
    yield from _with_models(scene, sum(source.model_count() for source in scene.data), at_least=bool(scene.data))


def check_with_data(scene: Scene, models: Sequence[Scores]) -> None:
    for key, mistake in _with_models(scene, len(models), at_least=False):
        raise SettingError(mistake, key)
    check_intervals(scene, models)
    shown = models[:1] if scene.moves("model") else models
    for key, caption, _ in _captions(scene):
        for mistake in _in_text_with_data(caption, len(models), shown):
            raise SettingError(mistake, key)


def check_sentence(scene: Scene, template: str, still: Frame) -> None:
    """A caption may show "?" or a dash for a while. A sentence in prose must have each of its values."""
    for mistake in _in_text_with_data(template, len(still.dataset.models), still.models):
        raise PrvizError(mistake)
    for mistake in _in_text(scene, template, bool(still.points)):
        raise PrvizError(mistake)
    for name, *_ in mentions(template):
        if name in still.emphasis.hidden:
            raise PrvizError(f"{{{name}}} is hidden at the story's last stop. Add a stop that shows it.")


def check_intervals(scene: Scene, models: Sequence[Scores]) -> None:
    """An interval needs to know how many rows were observed."""
    if not any(model.counted.has_sampling_weights for model in models):
        return
    keys: list[tuple[KeyPath, str]] = [(("intervals",), "intervals")] if scene.intervals else []
    for page in scene.pages:
        keys += [(page.key, "band") for entry in page.panels.entries if entry.settings.has_a_band]
    for key, name in keys:
        raise SettingError(
            f"{name} would be too narrow if the weights come from sampling or express importance. If each weight "
            f"is a number of rows, say so: weights_are_counts: true under data, or --weights-are-counts. "
            f"Otherwise remove {name}.",
            key,
        )


def _in_pages(scene: Scene) -> Iterator[Mistake]:
    if not scene.data:
        needy = [f"the {entry.name} panel" for entry in scene.pages[0].panels.entries if "data" in entry.kind.needs]
        if needy := needy + [key for key in MOTIONS if key in scene.model_fields_set]:
            yield ("data",), f"is required by {needy[0]}. Add it, as in data: {{file: scores.csv}}."
        return
    for page in scene.pages:
        for entry in page.panels.entries:
            needs, panel = entry.kind.needs, f"the {entry.name} panel"
            if "costs" in needs and not scene.costs:
                yield page.key, f"{panel} {_NEEDS_COSTS}"
            if "scores" in needs and not scene.has_scores:
                yield page.key, f"{panel} {_NEEDS_SCORES} Use icons, matrix or selection."
            if "threshold" in needs and not page.has_threshold:
                yield page.key, f"{panel} needs a threshold, and {_lack_of_threshold(scene)}"
    of_stops = [(("story", index, "metrics"), stop.metrics) for index, stop in enumerate(scene.story) if stop.metrics]
    for key, metrics in [(("metrics",), scene.metrics), *of_stops]:
        if len(set(metrics)) < len(metrics):
            yield key, "names a metric twice. Keep one."


def _lack_of_threshold(scene: Scene) -> str:
    if scene.story:
        return "there is none before the first to. Add one by then, as in {to: 0.5}."
    return "at is none. Remove one or the other."


def _in_motion(scene: Scene) -> Iterator[Mistake]:
    for key, spec in scene.points().items():
        if spec == NO_THRESHOLD and key[0] == "sweep":
            yield key, "none is for a still or a stop. Give a threshold or a rule."
        if spec.goal == "min_cost" and not scene.costs:
            yield key, f"min_cost {_NEEDS_COSTS}"
    for index, stop in enumerate(scene.story):
        if "cost" in stop.hide and not scene.costs:
            yield ("story", index, "hide"), f"cost {_NEEDS_COSTS}"
    if sum(stop.moving_frames(index == 0) + 1 for index, stop in enumerate(scene.story)) > MAX_FRAMES:
        yield ("story",), f"has more than {MAX_FRAMES:,} frames, which is the limit. Shorten its moves."
    if scene.output.stops and not scene.story:
        yield ("output", "stops"), "this scene has no story, so it has no stops. Add a story, or leave this out."
    can_separate = all(getattr(source, "generate", "") == "overlap" for source in scene.data)
    if (moved := scene.moves("separation")) and not can_separate:
        remedy = "With other data, move the prevalence or go over models."
        yield moved, f"separation can move only in data: {{generate: overlap}}. {remedy}"


def _captions(scene: Scene) -> Iterator[tuple[KeyPath, str, bool]]:
    """Each with whether there is a threshold where it is shown."""
    pages = scene.page_at_each_stop
    if scene.caption:
        has_threshold = scene.awaits_its_lesson or any(page.has_threshold for page in pages) or not scene.data
        yield ("caption",), scene.caption, has_threshold
    for index, (stop, page) in enumerate(zip(scene.story, pages, strict=False)):
        if stop.caption:
            yield ("story", index, "caption"), stop.caption, page.has_threshold


def _in_text(scene: Scene, template: str, has_threshold: bool) -> Iterator[str]:
    for name, *_ in mentions(template):
        if not scene.has_scores and name in ("threshold", *AREAS):
            yield f"{{{name}}} {_NEEDS_SCORES} Remove it."
        elif not has_threshold and live_value(name).needs_threshold:
            yield f"{{{name}}} needs a threshold, and {_lack_of_threshold(scene)}"
        if live_value(name).kind == "cost" and not scene.costs:
            yield f"{{{name}}} {_NEEDS_COSTS}"
        if name == "separation" and not scene.moves("separation"):
            yield "{separation} is known only when it moves. Add sweep: {over: separation}, or remove it."


def _in_text_with_data(template: str, models: int, shown: Sequence[Scores]) -> Iterator[str]:
    for each in mentions(template):
        if (last := each.last_model) > models:
            yield f"{{{each.name}}} is asked of model {last}, and data has {models}. Add data, or remove it."
        elif each.name in NOT_OVER_CLASSES and not each.model and share_their_rows(shown):
            cause = f"{{{each.name}}} of all the classes added up would be taken for the classifier's own"
            yield f"{cause}. Name one class, as in {{{each.name}@1}}, or use {{recall}}."


def _with_counts(scene: Scene) -> Iterator[Mistake]:
    for key in scene.points():
        yield key, f"a threshold {_NEEDS_SCORES} Remove it."
    if "sweep" in scene.model_fields_set and scene.sweep.over == "threshold":
        yield ("sweep",), f"a threshold {_NEEDS_SCORES} Add over: prevalence, or remove it."
    if scene.awaits_its_lesson:
        yield ("story",), f"the lesson {_NEEDS_SCORES} Write the stops, as the example rare_disease does."


def _with_models(scene: Scene, models: int, at_least: bool) -> Iterator[Mistake]:
    """What goes wrong with that many."""
    if models > scene.most_models:
        in_turn = "" if scene.most_models > MAX_MODELS else ", or show them in turn with sweep: {over: models, at: 0.5}"
        yield ("data",), f"has {models:,} models, and the limit is {scene.most_models:,}. Remove some{in_turn}."
    if models == 1 and not at_least and scene.sweep.over == "models":
        yield ("sweep", "over"), "needs several models, and data has one. List several scores, or add by: COLUMN."
    for page in scene.pages:
        if models < 2 or page.shows_one_model:
            continue
        for entry in page.panels.entries:
            if not entry.kind.compares_models or entry.settings.shows_icons:
                panel = f"the {entry.name} panel{' with icons' if entry.kind.compares_models else ''}"
                yield page.key, f"{panel} shows one model, and data has {models}. Remove one or the other."
