"""Fills the HTML templates of this package."""

from importlib.resources import files

import jinja2

_ENVIRONMENT = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, **values: object) -> str:
    page = _ENVIRONMENT.from_string(own_text(template))
    return page.render(style=own_text("page.css"), **values)


def own_text(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def shown(source: bytes) -> str:
    return source.decode("utf-8-sig", "replace")
