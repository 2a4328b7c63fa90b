"""From model JSON to the protocol's table. The server checks what can be written in the table."""
from collections.abc import Sequence
from itertools import chain
from operator import index
from typing import Any, NamedTuple, Optional

from ._kinds import kind_named
from ._messages import Fields
from .errors import Invalid
from .task import Model, Task

_NO_OUTPUT = 65535  # the protocol's label for an output that the target never gives
Row = tuple[tuple[int, ...], tuple[int, ...]]  # successors, labels


class Table(NamedTuple):
    start: int
    rows: list[Row]


def _columns(model: Model, task: Task) -> list[int]:
    """Where each of the task's symbols stands in the model's alphabet."""
    place = {name: column for column, name in enumerate(model["alphabet"])}
    if sorted(model["alphabet"]) != sorted(task.alphabet):
        raise Invalid(f"the model's alphabet is {list(model['alphabet'])}, "
                      f"but the task's is {list(task.alphabet)}")
    return [place[name] for name in task.alphabet]


def _reordered(model: Model, key: str, columns: list[int]) -> list[tuple[Any, ...]]:
    for state, row in enumerate(model[key]):
        if len(row) != len(columns) or None in row:
            raise Invalid(f"`{key}` needs an entry for each of {len(columns)} symbols, "
                          f"but state {state} has {list(row)}")
    if columns == sorted(columns):
        return list(map(tuple, model[key]))
    return [tuple(map(row.__getitem__, columns)) for row in model[key]]


def _outputs(model: Model, task: Task, columns: list[int]) -> list[tuple[Any, ...]]:
    if not kind_named(task.kind).has_state_outputs:
        return _reordered(model, "outputs", columns)
    if not all(isinstance(output, str) for output in model["outputs"]):
        raise Invalid("a Moore machine's `outputs` must have one string for each state")
    return [(output,) for output in model["outputs"]]


def _automaton(model: Model, task: Task) -> Table:
    columns = _columns(model, task)
    successors = _reordered(model, "transitions", columns)
    if kind_named(task.kind).is_acceptor:
        accepting = set(model["accepting"])
        if not accepting.issubset(range(len(successors))):
            raise Invalid(f"`accepting` must list states from 0 to {len(successors) - 1}")
        labels: list[tuple[int, ...]] = [(int(s in accepting),) for s in range(len(successors))]
    else:
        ids = {name: number for number, name in enumerate(task.outputs)}
        labels = [tuple(ids.get(name, _NO_OUTPUT) for name in row)
                  for row in _outputs(model, task, columns)]
    if len(labels) != len(successors):
        raise Invalid("`outputs` and `transitions` must have a row each for every state")
    return Table(model["initial"], list(zip(successors, labels)))


def _obdd(model: Model, task: Task) -> Table:
    if model["variables"] != task.inputs:
        raise Invalid(f"the model has {model['variables']} variables, the task {task.inputs}")
    if any(len(node) != 3 for node in model["nodes"]):
        raise Invalid("each of `nodes` is [variable, low, high]")
    rows: list[Row] = [((0, 0), (task.inputs,)), ((1, 1), (task.inputs,))]
    rows += [((low, high), (variable,)) for variable, low, high in model["nodes"]]
    return Table(model["root"], rows)


def table_of(model: Model, task: Task) -> Table:
    try:
        if model["kind"] != task.kind:
            raise Invalid(f"the model's kind is {model['kind']!r}, the task's {task.kind!r}")
        read = _obdd if kind_named(task.kind).reads_assignments else _automaton
        return read(model, task)
    except KeyError as key:
        raise Invalid(f"the model has no {key}") from None
    except TypeError as error:
        raise Invalid(f"a model is a dictionary shaped as model JSON: {error}") from None


def _checked(numbers: Sequence[Any]) -> list[int]:
    """Any type of integer will do, such as NumPy's."""
    for number in numbers:
        if not hasattr(number, "__index__") or not 0 <= index(number) < 1 << 32:
            raise Invalid(f"{number!r} is not the number of a state, node or variable")
    return list(map(index, numbers))


def machine_fields(table: Table, base: Optional[Table] = None) -> Fields:
    """Only the rows that differ from `base`, where that can be said."""
    rows = table.rows
    fields: Fields = {"size": len(rows), "start": _checked([table.start])[0]}
    if base and len(base.rows) <= len(rows):
        changed = [number for number, row in enumerate(base.rows) if row != rows[number]]
        changed += range(len(base.rows), len(rows))
        rows = [rows[number] for number in changed]
        fields.update(changes=True, rows=changed)
    successors = _checked(list(chain.from_iterable(row[0] for row in rows)))
    labels = _checked(list(chain.from_iterable(row[1] for row in rows)))
    return {**fields, "next": successors, "labels": labels}
