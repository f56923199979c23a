"""Fills the HTML templates of this package."""

import base64
import json
import zlib
from collections.abc import Iterable, Sequence
from importlib.resources import files

import jinja2

_SHARED_SCRIPTS = ("dom", "navigation", "viewer")


def own_text(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


_ENVIRONMENT = jinja2.Environment(
    autoescape=True, undefined=jinja2.StrictUndefined, loader=jinja2.FunctionLoader(own_text)
)
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(
    template: str, scripts: Sequence[str], parts: Iterable[tuple[str, object]], **values: object
) -> str:
    """A page in one file. The browser spends nothing on one of the `parts` until it shows it."""
    return _ENVIRONMENT.get_template(template).render(
        style=own_text("page.css"),
        script="\n".join(own_text(f"{name}.js") for name in (*_SHARED_SCRIPTS, *scripts)),
        parts=((name, _packed(part)) for name, part in parts),
        **values,
    )


def shown(source: bytes) -> str:
    return source.decode("utf-8-sig", "replace")


def _packed(part: object) -> str:
    text = json.dumps(part, separators=(",", ":"), default=vars)
    return base64.b64encode(zlib.compress(text.encode())).decode()
