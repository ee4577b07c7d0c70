"""Results as JSON values, by Pydantic's encoder.

Exact ratios and amounts of chips are strings, estimates are numbers, and NaN is null.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from pydantic_core import SchemaSerializer, core_schema, to_jsonable_python

from cardpit.core.chips import Chips

Json: TypeAlias = dict[str, Any]
NamedTupleClass = TypeVar("NamedTupleClass", bound=type[Any])


def json_object(**values: object) -> Json:
    """The `values` in the plain types that `json.dumps` takes.

    >>> from fractions import Fraction
    >>> json_object(bets={"ante": Chips(10)}, edge=Fraction(1, 3), error=float("nan"))
    {'bets': {'ante': '10.00'}, 'edge': '1/3', 'error': None}
    """
    return dict(to_jsonable_python(values, inf_nan_mode="null", fallback=_unknown_to_pydantic))


def attributes(result: object, names: str) -> dict[str, object]:
    """Some attributes of `result`, by name.

    >>> attributes(Chips(2), "hundredths signed")
    {'hundredths': 200, 'signed': '+2'}
    """
    return {name: getattr(result, name) for name in names.split()}


def plain_numbers(record: Mapping[str, object]) -> Json:
    """The `record`, with floats for its ratios and amounts.

    >>> plain_numbers({"ways": 48, "chance": Fraction(1, 4), "net": Chips("2.50")})
    {'ways': 48, 'chance': 0.25, 'net': 2.5}
    """
    return {k: float(v) if isinstance(v, Chips | Fraction) else v for k, v in record.items()}


def keeps_field_names(named_tuple: NamedTupleClass) -> NamedTupleClass:
    """Have a class of named tuples encoded as objects, where Pydantic would write lists."""
    as_dict = core_schema.plain_serializer_function_ser_schema(named_tuple._asdict)
    schema = core_schema.any_schema(serialization=as_dict)
    named_tuple.__pydantic_serializer__ = SchemaSerializer(schema, {"ser_json_inf_nan": "null"})
    return named_tuple


def _unknown_to_pydantic(value: Chips | Mapping[Any, Any]) -> object:
    return value.decimal if isinstance(value, Chips) else dict(value)
