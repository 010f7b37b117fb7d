"""Reading a YAML file into a pydantic model, with one clear line for its first fault."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import yaml
from pydantic import BaseModel, ValidationError

from corpus_forge.errors import InputError
from corpus_forge.text.files import read_text

Model = TypeVar("Model", bound=BaseModel)

_LARGEST_FILE = 1_000_000
_DEEPEST = 8
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")


def find_yaml(name_or_file: str | Path, folder: Path, what: str) -> Path:
    """A shipped file by its bare name, or the user's own."""
    names = sorted(path.stem for path in folder.glob("*.yaml"))
    if name_or_file in names:
        return folder / f"{name_or_file}.yaml"
    if not Path(name_or_file).is_file():
        raise InputError(f"{name_or_file}: neither a file nor a {what}; the shipped ones are {', '.join(names)}")
    return Path(name_or_file)


def read_checked(path: Path, model: type[Model]) -> Model:
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(f"{path}: larger than 1 MB, so it is not a file of settings")
    lines: dict[tuple[str | int, ...], int] = {}
    try:
        root = yaml.compose(read_text(path), yaml.SafeLoader)
        return model.model_validate({} if root is None else _value(root, model, (), lines))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        hint = "; indent with spaces, not tabs" if "'\\t'" in str(error.problem) else ""
        raise InputError(f"{path}, line {mark.line + 1 if mark else 1}: {error.problem}{hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not YAML ({str(error).splitlines()[0]})") from error
    except ValidationError as error:
        fault = error.errors()[0]
        keys = fault["loc"]
        line = next((lines[keys[:end]] for end in range(len(keys), 0, -1) if keys[:end] in lines), 1)
        if fault["type"] in _UNKNOWN_KEY:
            cause = _unknown_key(model, [str(key) for key in keys])
        else:
            cause = f"{'.'.join(map(str, keys)) or 'the file'}: {fault['msg'].removeprefix('Value error, ')}"
        raise InputError(f"{path}, line {line}: {cause}") from error


def _value(node: yaml.Node, expected: Any, keys: tuple[str | int, ...], lines: dict[tuple[str | int, ...], int]) -> Any:
    """Scalars stay text for the schema to read, so that `pages: 2` and `language: no` mean what they say."""
    if len(keys) > _DEEPEST or len(lines) > _LARGEST_FILE // 10:
        raise yaml.MarkedYAMLError(problem="too deeply nested", problem_mark=node.start_mark)
    lines.setdefault(keys, node.start_mark.line + 1)
    is_list = get_origin(expected) in (tuple, list)
    if isinstance(node, yaml.SequenceNode):
        item = get_args(expected)[0] if is_list else None
        return [_value(child, item, (*keys, at), lines) for at, child in enumerate(node.value)]
    if isinstance(node, yaml.ScalarNode):
        if get_origin(expected) is Literal:
            return node.value.lower()
        return [node.value] if is_list else node.value
    values = {}
    for key, child in node.value:
        name = str(key.value)
        if (*keys, name) in lines:
            raise yaml.MarkedYAMLError(problem=f"the key {name} stands twice", problem_mark=key.start_mark)
        lines[(*keys, name)] = key.start_mark.line + 1
        fields = _fields(expected)
        if not (child.tag.endswith(":null") and name in fields):
            values[name] = _value(child, fields.get(name), (*keys, name), lines)
    return values


def _fields(model: Any) -> dict[str, Any]:
    if isinstance(model, type) and issubclass(model, BaseModel):
        return {name: field.annotation for name, field in model.model_fields.items()}
    return get_type_hints(model) if hasattr(model, "__dataclass_fields__") else {}


def _unknown_key(model: Any, keys: Sequence[str]) -> str:
    """The nearest name in the same section, or the section where this very name belongs."""
    everywhere = [f"{section}.{name}" for section, kind in _fields(model).items() for name in _fields(kind)]
    for key in keys[:-1]:
        model = _fields(model).get(key)
    names = list(_fields(model))
    elsewhere = [name for name in everywhere if name.endswith(f".{keys[-1]}")]
    nearest = (
        get_close_matches(keys[-1].lower(), names, 1, 0.8) or elsewhere or get_close_matches(keys[-1], names, 1, 0)
    )
    return f"unknown key {'.'.join(keys)}" + "".join(f"; did you mean {name}?" for name in nearest[:1])
