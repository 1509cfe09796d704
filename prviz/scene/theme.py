"""A scene's `theme`: a built-in name, a shared file, or overrides on either."""

from pathlib import Path
from typing import Annotated, Any

from PIL import ImageColor
from pydantic import Field, ValidationInfo

from prviz.errors import PrvizError, quoted, suggestion
from prviz.options import Name, Options, ValidationContext, context_of, input_path, one_or_more, parsed_by
from prviz.scene.document import is_yaml, read_document
from prviz.style.theme import MOST_COLOURED_MODELS, THEMES, Theme, built_in


def _colour(written: object) -> str:
    try:
        red, green, blue = ImageColor.getrgb(str(written))  # type: ignore[misc]
        return "#" + bytes([red, green, blue]).hex()
    except ValueError:
        raise PrvizError(
            f'{quoted(written)} is not an opaque colour. Write "#e07b00", with the quotes, or a CSS name.'
        ) from None


def _base(written: object, info: ValidationInfo) -> dict[str, Any]:
    if written in THEMES:
        return built_in(str(written))
    if not is_yaml(Path(str(written))):
        raise PrvizError(f"{quoted(written)} is neither a theme nor a .yaml file. {suggestion(written, THEMES)}")
    if context_of(info).in_theme_file:
        raise PrvizError(f"a theme file builds on {' or '.join(THEMES)}, not on another file.")
    path = input_path(written, info)
    context = ValidationContext(path.parent, context_of(info).language, in_theme_file=True)
    return read_document(path).validated(ThemeOptions, context).merged()


_Colour = Annotated[str, parsed_by(_colour, str)]


class ThemeOptions(Options):
    """Overrides on a theme. A theme file holds the same keys."""

    base: Annotated[dict[str, Any], parsed_by(_base, str)] | None = Field(
        default=None, description="`light` (the default), `dark`, or the path of a theme file."
    )
    background: _Colour | None = Field(default=None, description="The page.")
    ink: _Colour | None = Field(default=None, description="Text, the threshold and a lone curve.")
    muted: _Colour | None = Field(default=None, description="Secondary text. Grid lines are a tint of it.")
    positive: _Colour | None = Field(default=None, description="True positives. False negatives are a tint of it.")
    negative: _Colour | None = Field(default=None, description="False positives. True negatives are a tint of it.")
    precision: _Colour | None = Field(default=None, description="Precision, wherever it appears.")
    recall: _Colour | None = Field(default=None, description="Recall, wherever it appears.")
    models: Annotated[tuple[_Colour, ...], one_or_more(_Colour)] = Field(
        default=(), max_length=MOST_COLOURED_MODELS, description="The curves of compared models, in order."
    )
    font: Annotated[tuple[Name, ...], one_or_more(Name)] = Field(
        default=(),
        max_length=10,
        description="An installed font family, or several to try in order. Source Sans 3, then DejaVu Sans, come last.",
    )

    def merged(self) -> dict[str, Any]:
        base = self.base or built_in("light")
        overrides = {key: value for key, value in self if value and key != "base"}
        models = (self.ink, *base["models"][1:]) if self.ink else base["models"]
        return base | overrides | {"models": (*self.models, *models[len(self.models) :])}


def _theme(written: object, info: ValidationInfo) -> Theme:
    if isinstance(written, dict):
        return Theme(**ThemeOptions.model_validate(written, context=info.context).merged())
    return Theme(**_base(written, info))


AnyTheme = Annotated[Theme, parsed_by(_theme, str | ThemeOptions)]
