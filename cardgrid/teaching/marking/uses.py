"""What a statement does with a notebook's names, as far as its text tells. It errs towards more."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_LOOKS = frozenset(("count", "index", "items", "keys", "values", "get", "copy", "format", "tolist"))


@dataclass
class Uses:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # x[0] = 1, x.seed(1)
    asks: set[str] = field(
        default_factory=set
    )  # x.append(1), which changes x unless it is a module
    hands: set[tuple[str, str]] = field(default_factory=set)  # shuffle(x), as ("shuffle", "x")
    later: "Uses | None" = None  # what its functions do, once they are called

    def add(self, other: "Uses", own: Iterable[str] = ()) -> None:
        """Take in what an inner scope does to the names that are not its `own`."""
        own = set(own)
        self.reads |= other.reads - own
        self.changes |= other.changes - own
        self.asks |= other.asks - own
        self.hands |= {pair for pair in other.hands if pair[1] not in own}
        if other.later:
            self.deferred().add(other.later, own)

    def deferred(self) -> "Uses":
        self.later = self.later or Uses()
        return self.later


def uses_of(*nodes: ast.AST) -> Uses:
    uses = Uses()
    for node in nodes:
        _visit(node, uses)
    return uses


def root(node: ast.AST) -> str:
    """The name that `a.b[0].c()` starts from, or ""."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Starred):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _visit(node: ast.AST, uses: Uses) -> None:
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(ctx=ast.Store()):
            uses.binds.add(node.id)
        case ast.Name():
            uses.reads.add(node.id)
        case ast.alias():
            uses.binds.add((node.asname or node.name).partition(".")[0])
        case ast.AugAssign():
            uses.reads.add(root(node.target))
            uses.changes.add(root(node.target))
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            uses.changes.add(root(node))
        case ast.Call(func=ast.Attribute(attr=method)) if method not in _LOOKS:
            (uses.changes if method == "seed" else uses.asks).add(root(node))
        case ast.Expr(value=ast.Call() as call):
            uses.hands |= {(root(call), x.id) for x in call.args if isinstance(x, ast.Name)}
        case ast.For():
            inner = uses_of(*node.body)
            counters = uses_of(node.target).binds
            uses.add(inner, counters)
            uses.binds |= inner.binds
            if (inner.changes | inner.asks) & counters:
                uses.asks.add(root(node.iter))
            children = [node.target, node.iter, *node.orelse]
        case ast.ClassDef():
            uses.add(uses_of(*children))
            uses.binds.add(node.name)
            return
    if isinstance(node, _FUNCTIONS):
        children = _function(node, uses)
    elif isinstance(node, _COMPREHENSIONS):
        own = uses_of(*(each.target for each in node.generators)).binds
        uses.add(inner := uses_of(*children), own)
        uses.binds |= inner.binds - own
        children = [node.generators[0].iter]
    for child in children:
        _visit(child, uses)


def _function(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, uses: Uses
) -> list[ast.AST]:
    """Note what its body will do, and return the parts that are worked out at once."""
    body = uses_of(*node.body) if isinstance(node.body, list) else uses_of(node.body)
    shared = {name for x in ast.walk(node) if isinstance(x, ast.Global) for name in x.names}
    own = body.binds | {x.arg for x in ast.walk(node.args) if isinstance(x, ast.arg)}
    inner, body.later = body.later or Uses(), None
    for part in (body, inner):
        uses.deferred().add(part, own - shared)
    uses.deferred().changes |= shared
    if isinstance(node, ast.Lambda):
        return [node.args]
    uses.binds.add(node.name)
    return [node.args, *node.decorator_list, *filter(None, [node.returns])]
