"""A seat's sixteen bytes as one vector, in portable LLVM: no loop, and no branch to mispredict."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_ROW = ir.VectorType(_BYTE, 16)


def _highest(_: Any, row: Any) -> Any:
    """The highest byte of a row."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = builder.load(_address(context, builder, signature, args), align=1)
        shape, name = ir.FunctionType(_BYTE, [_ROW]), "llvm.vector.reduce.smax.v16i8"
        reduce = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.sext(builder.call(reduce, [cells]), _WORD)

    return types.int64(row), write


def _where(_: Any, row: Any, value: Any) -> Any:
    """One bit for each cell of a row that holds `value`."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = builder.load(_address(context, builder, signature, args), align=1)
        equal = builder.icmp_signed("==", cells, _repeated(builder, args[1]))
        return builder.zext(builder.bitcast(equal, ir.IntType(16)), _WORD)

    return types.int64(row, types.int64), write


def _place(_: Any, row: Any, cell: Any, value: Any) -> Any:
    """`row[cell] = value`, written whole: a vector read right after a one-byte write must wait."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        here = builder.icmp_signed("==", _ROW(list(range(16))), _repeated(builder, args[1]))
        cells = builder.select(here, _repeated(builder, args[2]), builder.load(address, align=1))
        builder.store(cells, address, align=1)
        return context.get_dummy_value()

    return types.none(row, types.int64, types.int64), write


def _lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), write


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(row.data, _ROW.as_pointer())


def _repeated(builder: Any, word: Any) -> Any:
    one = builder.insert_element(_ROW(ir.Undefined), builder.trunc(word, _BYTE), _LANE(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_LANE, 16)([0] * 16))


highest, where, place, lowest_bit = map(intrinsic, (_highest, _where, _place, _lowest_bit))
