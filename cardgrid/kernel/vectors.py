"""A row of sixteen numbers as one vector, in portable LLVM: no loop, and no branch to mispredict.

A set of cells is a whole number with one bit for each.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_BYTE, _LANE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_ROW, _SET = ir.VectorType(_BYTE, 16), ir.VectorType(ir.IntType(1), 16)
_LANES = ir.VectorType(_LANE, 16)


def _highest(_: Any, row: Any) -> Any:
    """The highest byte of a row."""
    return _of_row(row, 0, lambda builder, cells: _reduced(builder, "smax", cells))


def _highest_of(_: Any, row: Any, among: Any) -> Any:
    """The highest number in these cells of a row; the least that it could hold, if in none."""

    def write(builder: Any, cells: Any, among: Any) -> Any:
        chosen = builder.bitcast(builder.trunc(among, ir.IntType(16)), _SET)
        least = cells.type([-1 << cells.type.element.width - 1] * 16)
        return _reduced(builder, "smax", builder.select(chosen, cells, least))

    return _of_row(row, 1, write)


def _sum_above(_: Any, row: Any, value: Any) -> Any:
    """The sum of the bytes of a row that are above `value`."""

    def write(builder: Any, cells: Any, value: Any) -> Any:
        chosen = builder.icmp_signed(">", cells, _repeated(builder, value))
        cells = builder.select(chosen, cells, _ROW([0] * 16))
        return _reduced(builder, "add", builder.sext(cells, ir.VectorType(ir.IntType(16), 16)))

    return _of_row(row, 1, write)


def _where(_: Any, row: Any, value: Any) -> Any:
    """The cells of a row that hold `value`."""
    return _of_row(row, 1, lambda b, cells, value: _compared(b, "==", cells, _repeated(b, value)))


def _above(_: Any, row: Any, value: Any) -> Any:
    """The cells of a row that hold more than `value`."""
    return _of_row(row, 1, lambda b, cells, value: _compared(b, ">", cells, _repeated(b, value)))


def _like_next(_: Any, row: Any) -> Any:
    """The cells that equal the next one down their column, where the first follows the last."""

    def write(builder: Any, cells: Any) -> Any:
        below = builder.shuffle_vector(cells, cells, _LANES([(at + 4) % 12 for at in range(16)]))
        return builder.and_(_compared(builder, "==", cells, below), _WORD(0xFFF))

    return _of_row(row, 0, write)


def _place(_: Any, row: Any, cell: Any, value: Any) -> Any:
    """`row[cell] = value`, written whole: a vector read right after a one-byte write must wait."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        here = builder.icmp_signed("==", _ROW(list(range(16))), _repeated(builder, args[1]))
        cells = builder.select(here, _repeated(builder, args[2]), builder.load(address, align=1))
        builder.store(cells, address, align=1)
        return context.get_dummy_value()

    return types.none(row, types.int64, types.int64), write


def _capped_sum(_: Any, counts: Any, first: Any, step: Any, cap: Any) -> Any:
    """The sum of `counts[n] * min(first + n * step, cap)` over sixteen counts, in 32 bits."""

    def write(builder: Any, counts: Any, *numbers: Any) -> Any:
        first, step, cap = (_repeated(builder, number, _LANE) for number in numbers)
        values = builder.add(first, builder.mul(step, _LANES(list(range(16)))))
        values = builder.select(builder.icmp_signed("<", values, cap), values, cap)
        return _reduced(builder, "add", builder.mul(values, builder.sext(counts, _LANES)))

    return _of_row(counts, 3, write)


def _copy_into(_: Any, target: Any, source: Any, count: Any) -> Any:
    """Copy the first `count` numbers of an array into another of its type."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        arrays = zip(signature.args[:2], args, strict=False)
        to, of = (context.make_array(kind)(context, builder, array).data for kind, array in arrays)
        cgutils.raw_memcpy(builder, to, of, args[2], target.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(target, source, types.int64), write


def _lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), write


def _bit_count(_: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _either(_: Any, test: Any, yes: Any, no: Any) -> Any:
    """`yes if test else no`, for a test that the processor could not foresee: with no branch."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), write


def _of_row(row: Any, numbers: int, result: Callable[..., Any]) -> Any:
    """The signature and the code of a function from a row, and that many numbers, to a number."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = builder.load(_address(context, builder, signature, args), align=1)
        return result(builder, cells, *args[1:])

    return types.int64(row, *[types.int64] * numbers), write


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_array(signature.args[0])(context, builder, args[0])
    lane = ir.IntType(signature.args[0].dtype.bitwidth)
    return builder.bitcast(row.data, ir.VectorType(lane, 16).as_pointer())


def _repeated(builder: Any, word: Any, lane: Any = _BYTE) -> Any:
    empty = ir.VectorType(lane, 16)(ir.Undefined)
    one = builder.insert_element(empty, builder.trunc(word, lane), _LANE(0))
    return builder.shuffle_vector(one, one, _LANES([0] * 16))


def _compared(builder: Any, how: str, cells: Any, others: Any) -> Any:
    bits = builder.bitcast(builder.icmp_signed(how, cells, others), ir.IntType(16))
    return builder.zext(bits, _WORD)


def _reduced(builder: Any, how: str, cells: Any) -> Any:
    lane = cells.type.element
    shape, name = ir.FunctionType(lane, [cells.type]), f"llvm.vector.reduce.{how}.v16{lane}"
    reduce = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.sext(builder.call(reduce, [cells]), _WORD)


highest, highest_of, sum_above = map(intrinsic, (_highest, _highest_of, _sum_above))
capped_sum, copy_into = map(intrinsic, (_capped_sum, _copy_into))
where, above, like_next = map(intrinsic, (_where, _above, _like_next))
place, lowest_bit, bit_count, either = map(intrinsic, (_place, _lowest_bit, _bit_count, _either))
