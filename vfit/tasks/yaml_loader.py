"""Parses YAML that may come from anywhere."""

from typing import Any

import yaml

MAX_DEPTH = 64
MAX_VALUES = 2_000_000
"""With each alias counted as all that it stands for."""


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, where PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key '{key.value}' appears twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse_yaml(content: bytes, max_characters: int) -> Any:
    """Raises PyYAML's errors."""
    _require_bounds(content, max_characters)
    return yaml.load(content, _Loader)


def _require_bounds(content: bytes, max_characters: int) -> None:
    """From the events alone: building a deep document would overflow the C stack."""
    values = characters = 0
    opened: list[tuple[str | None, int, int]] = []
    sizes: dict[str | None, tuple[int, int]] = {}
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            sizes[event.anchor] = MAX_VALUES, 0  # an alias to it from within never ends
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            sizes[anchor] = values - values_before, characters - characters_before
        elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent):
            if isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = 1, len(event.value)
            more_values, more_characters = sizes.get(event.anchor, (0, 0))
            values, characters = values + more_values, characters + more_characters
        if len(opened) > MAX_DEPTH:
            problem = f"it nests deeper than the limit of {MAX_DEPTH}"
        elif values > MAX_VALUES or characters > max_characters:
            problem = (
                f"it expands past the limit of {MAX_VALUES:,} values or {max_characters >> 20} MiB"
            )
        elif getattr(event, "tag", None) not in (None, "!", "tag:yaml.org,2002:str"):
            problem = "it has a tag such as !!int, which vfit does not take"
        else:
            continue
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
