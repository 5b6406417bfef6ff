"""The network's arithmetic on whole vectors, which numba's loops would do five times slower.

These are written in LLVM's portable vector types: each processor gets the widest that it has.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cardgrid.expert.network import NARROW, NARROW_CAP, SHIFT, WIDE, WIDE_CAP

I16, I32, I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
LAST = 8  # the last layer's two outputs are padded to this many


class _Code:
    """One intrinsic's arguments, and shorthands for the instructions that it emits."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.b, self.types, self.values = context, builder, signature.args, values

    def at(self, argument: int, kind: Any, index: Any = 0) -> Any:
        """The address of item `index` of an array argument, seen as an array of `kind`."""
        array = self.context.make_array(self.types[argument])
        data = array(self.context, self.b, self.values[argument]).data
        index = I64(index) if isinstance(index, int) else index
        return self.b.gep(self.b.bitcast(data, kind.as_pointer()), [index])

    def load(self, argument: int, kind: Any, index: Any = 0) -> Any:
        return self.b.load(self.at(argument, kind, index), align=2)

    def store(self, value: Any) -> None:
        self.b.store(value, self.at(0, value.type), align=2)
        # Costs nothing, but stops LLVM from merging layers into code that it compiles badly.
        self.b.fence("seq_cst", "singlethread")

    def clip(self, vector: Any, cap: int) -> Any:
        for sign, limit in (("<", 0), (">", cap)):
            limits = vector.type([limit] * vector.type.count)
            vector = self.b.select(self.b.icmp_signed(sign, vector, limits), limits, vector)
        return vector

    def lanes(self, vector: Any, numbers: Any) -> Any:
        return self.b.shuffle_vector(vector, vector, ir.VectorType(I32, len(numbers))([*numbers]))

    def rows_added(self) -> Any:
        kind = ir.VectorType(I16, WIDE)
        total = self.load(1, kind)
        for row, row_type in zip(
            cgutils.unpack_tuple(self.b, self.values[3]), self.types[3], strict=True
        ):
            index = self.context.cast(self.b, row, row_type, types.int64)
            total = self.b.add(total, self.load(2, kind, index))
        return total

    def product(self, inputs: int, outputs: int) -> Any:
        """bias + inputs @ weights, two inputs at a time: x86 has one instruction for that."""
        b, kind, wide = self.b, ir.VectorType(I32, outputs), ir.VectorType(I32, 2 * outputs)
        sums = [cgutils.alloca_once_value(b, v) for v in (self.load(3, kind), *[kind(None)] * 3)]
        with cgutils.for_range(b, I64(inputs // 8)) as loop:
            for offset, total in enumerate(sums):
                index = b.add(b.mul(loop.index, I64(4)), I64(offset))
                pair = b.insert_element(kind(None), self.load(1, I32, index), I32(0))
                weights = self.load(2, ir.VectorType(I16, 2 * outputs), index)
                pairs = b.bitcast(self.lanes(pair, [0] * outputs), weights.type)
                terms = b.mul(b.sext(pairs, wide), b.sext(weights, wide))
                even, odd = (self.lanes(terms, range(k, 2 * outputs, 2)) for k in (0, 1))
                b.store(b.add(b.load(total), b.add(even, odd)), total)
        w, x, y, z = map(b.load, sums)
        return b.add(b.add(w, x), b.add(y, z))

    def narrow_layer(self, inputs: int) -> Any:
        sums = self.product(inputs, NARROW)
        clipped = self.clip(self.b.ashr(sums, sums.type([SHIFT] * NARROW)), NARROW_CAP)
        return self.b.trunc(clipped, ir.VectorType(I16, NARROW))


def _stores(compute: Any) -> Any:
    """An operation of four arguments that stores what `compute` gives in the first."""

    def generate(*parts: Any) -> None:
        code = _Code(*parts)
        code.store(compute(code))

    def operation(context: Any, out: Any, a: Any, b: Any, c: Any) -> Any:
        return types.void(out, a, b, c), generate

    return intrinsic(operation)


# (out, start, table, rows): `start` plus a tuple of rows, as it is or through the activation.
add_rows = _stores(_Code.rows_added)
first_layer = _stores(lambda code: code.clip(code.rows_added(), WIDE_CAP))

# (out, inputs, weights, bias), with the weights laid out as [input // 2, output, input % 2].
second_layer = _stores(lambda code: code.narrow_layer(WIDE))
third_layer = _stores(lambda code: code.narrow_layer(NARROW))
last_layer = _stores(lambda code: code.product(NARROW, LAST))
