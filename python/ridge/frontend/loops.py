"""Rewrites the ops of torch-mlir's own `tm_tensor` dialect as `scf` loops over tensors.

torch-mlir's own expansion works on buffers, sorts in quadratic time and checks no index. Each
function here writes the loops as text, with `"ridge.combine"` where the op's body is to go.
"""

from collections.abc import Callable, Sequence
from typing import Any

from torch_mlir import ir

COMBINE = "ridge.combine"


def join(items: Sequence[Any]) -> str:
    return ", ".join(map(str, items))


def names(stem: str, count: int) -> list[str]:
    return [f"%{stem}{i}" for i in range(count)]


def sizes(stem: str, value: str, kind: Any) -> str:
    """Defines %STEM0 and so on, as the sizes of `value`."""
    return "".join(
        f"%{stem}axis{axis} = arith.constant {axis} : index\n"
        f"%{stem}{axis} = tensor.dim {value}, %{stem}axis{axis} : {kind}\n"
        for axis in range(kind.rank)
    )


def nest(
    stem: str,
    loops: Sequence[tuple[str, str]],
    starts: Sequence[str],
    types: Sequence[Any],
    body: Callable[[list[str]], tuple[str, list[str]]],
) -> tuple[str, list[str]]:
    """Loops, each an index and its end, that carry values. Returns the text and their last values.

    `body` takes the carried values, and gives its text and their next values in the same way.
    """
    if not loops:
        return body(list(starts))
    (index, end), carried = loops[0], names(f"{stem}_", len(starts))
    text, nexts = nest(stem + "i", loops[1:], carried, types, body)
    pairs = join([f"{name} = {start}" for name, start in zip(carried, starts, strict=True)])
    return (
        f"%{stem}:{len(starts)} = scf.for {index} = %zero to {end} step %one "
        f"iter_args({pairs}) -> ({join(types)}) {{\n"
        f"{text}\nscf.yield {join(nexts)} : {join(types)}\n}}\n",
        [f"%{stem}#{i}" for i in range(len(starts))],
    )


def replace(op: Any, text: str, results: Sequence[str]) -> None:
    """Puts `text`, which reads the operands as %in0 and so on, in the place of `op`."""
    parameters = join([f"%in{i}: {each.type}" for i, each in enumerate(op.operands)])
    types = join([each.type for each in op.results])
    op.context.allow_unregistered_dialects = True
    function = ir.Operation.parse(
        f"func.func @expansion({parameters}) -> ({types}) {{\n"
        "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index\n"
        f"{text}\nreturn {join(results)} : {types}\n}}"
    )
    made: list[Any] = []
    function.operation.walk(lambda each: made.append(each) or ir.WalkResult.ADVANCE)  # type: ignore[func-returns-value]
    for each in made:
        each.location = op.location
        if each.name == COMBINE:
            inline(op.regions[0].blocks[0], each)
    inline(function.regions[0].blocks[0], op)


def inline(block: Any, op: Any) -> None:
    """Moves `block` to the place of `op`, whose operands are its arguments."""
    for argument, operand in zip(block.arguments, op.operands, strict=True):
        argument.replace_all_uses_with(operand)
    *body, terminator = block.operations
    for each in body:
        each.move_before(op)
    for result, value in zip(op.results, terminator.operands, strict=True):
        result.replace_all_uses_with(value)
    terminator.erase()
    op.erase()


def expand_scatter(op: Any) -> None:
    """Row i of the indices says where slice i of the updates starts, on the mapped axes."""
    updates, indices, target = (each.type for each in op.operands)
    element = target.element_type
    inner = names("i", updates.rank)
    # The slice's axes are the last of the target's.
    place = (["%zero"] * target.rank + inner[1:])[updates.rank - 1 :]
    locate = ""
    for column, axis in enumerate(op.attributes["dimension_map"]):
        locate += f"""
            %column{axis} = arith.constant {column} : index
            %stored{axis} = tensor.extract %in1[%i0, %column{axis}] : {indices}
            %given{axis} = arith.index_cast %stored{axis} : {indices.element_type} to index
            %negative{axis} = arith.cmpi slt, %given{axis}, %zero : index
            %wrapped{axis} = arith.addi %given{axis}, %t{axis} : index
            %start{axis} = arith.select %negative{axis}, %wrapped{axis}, %given{axis} : index
            %fits{axis} = arith.cmpi ult, %start{axis}, %t{axis} : index
            cf.assert %fits{axis}, "an index is out of range"
        """

    def write(carried: list[str]) -> tuple[str, list[str]]:
        text, at = "", list(place)
        for axis in op.attributes["dimension_map"]:
            text += f"%at{axis} = arith.addi %start{axis}, {place[axis]} : index\n"
            at[axis] = f"%at{axis}"
        text += f"""
            %update = tensor.extract %in0[{join(inner)}] : {updates}
            %old = tensor.extract {carried[0]}[{join(at)}] : {target}
            %new = "{COMBINE}"(%update, %old) : ({element}, {element}) -> {element}
            %next = tensor.insert %new into {carried[0]}[{join(at)}] : {target}
        """
        return text, ["%next"]

    loops = list(zip(inner, names("u", updates.rank), strict=True))

    def write_slice(carried: list[str]) -> tuple[str, list[str]]:
        text, results = nest("slice", loops[1:], carried, [target], write)
        return locate + text, results

    text, results = nest("rows", loops[:1], ["%in2"], [target], write_slice)
    replace(op, sizes("u", "%in0", updates) + sizes("t", "%in2", target) + text, results)


def expand_scan(op: Any) -> None:
    """An inclusive scan. Its second result, the totals, is one that torch-mlir never reads."""
    kind, axis = op.operands[0].type, op.attributes["dimension"].value
    assert op.attributes["inclusive"].value and not list(op.results[1].uses)
    element, at = kind.element_type, names("i", kind.rank)
    before = [*at[:axis], "%previous", *at[axis + 1 :]]

    def step(carried: list[str]) -> tuple[str, list[str]]:
        text = f"""
            %first = arith.cmpi eq, {at[axis]}, %zero : index
            %less = arith.subi {at[axis]}, %one : index
            %previous = arith.select %first, %zero, %less : index
            %value = tensor.extract %in0[{join(at)}] : {kind}
            %total = tensor.extract {carried[0]}[{join(before)}] : {kind}
            %sum = "{COMBINE}"(%total, %value) : ({element}, {element}) -> {element}
            %new = arith.select %first, %value, %sum : {element}
            %next = tensor.insert %new into {carried[0]}[{join(at)}] : {kind}
        """
        return text, ["%next"]

    loops = list(zip(at, names("n", kind.rank), strict=True))
    text, results = nest("scan", loops, ["%in1"], [kind], step)
    replace(op, sizes("n", "%in0", kind) + text, [*results, "%in2"])


def expand_sort(op: Any) -> None:
    """A stable bottom-up merge sort by the first operand, in which NaN is the largest number.

    Pass p merges neighbouring runs of 2^p elements. `left` and `right` point at the heads of the
    two runs that position k of the output belongs to.
    """
    kinds, axis = [each.type for each in op.operands], op.attributes["dimension"].value
    key, at = kinds[0].element_type, names("i", kinds[0].rank)
    n, k = f"%n{axis}", at[axis]

    def element(index: str) -> str:
        return join([*at[:axis], index, *at[axis + 1 :]])

    # The body says whether two keys are in order: `ge` for a descending sort.
    comparison = str(op.regions[0].blocks[0].operations[0])
    low, high = ("%a", "%b") if "ge," in comparison else ("%b", "%a")
    if isinstance(key, ir.IntegerType):
        less = "ult" if key.width == 1 else "slt"
        overtakes = f"%overtakes = arith.cmpi {less}, {low}, {high} : {key}"
    else:
        overtakes = f"""
            %is_number = arith.cmpf ord, {low}, {low} : {key}
            %is_less = arith.cmpf ult, {low}, {high} : {key}
            %overtakes = arith.andi %is_number, %is_less : i1
        """

    def merge_pass(old: list[str]) -> tuple[str, list[str]]:
        def take(carried: list[str]) -> tuple[str, list[str]]:
            *new, left, right = carried
            text = f"""
                %start = arith.andi {k}, %run_mask : index
                %middle_ = arith.addi %start, %width : index
                %middle = arith.minui %middle_, {n} : index
                %end_ = arith.addi %middle_, %width : index
                %end = arith.minui %end_, {n} : index
                %starts = arith.cmpi eq, {k}, %start : index
                %left = arith.select %starts, %start, {left} : index
                %right = arith.select %starts, %middle, {right} : index
                %left_ = arith.minui %left, %last : index
                %right_ = arith.minui %right, %last : index
                %a = tensor.extract {old[0]}[{element("%left_")}] : {kinds[0]}
                %b = tensor.extract {old[0]}[{element("%right_")}] : {kinds[0]}
                {overtakes}
                %left_is_done = arith.cmpi eq, %left, %middle : index
                %right_has_more = arith.cmpi ult, %right, %end : index
                %prefers_right = arith.ori %left_is_done, %overtakes : i1
                %takes_right = arith.andi %right_has_more, %prefers_right : i1
                %from = arith.select %takes_right, %right, %left : index
                %after = arith.addi %from, %one : index
                %next_left = arith.select %takes_right, %left, %after : index
                %next_right = arith.select %takes_right, %after, %right : index
            """
            for i, kind in enumerate(kinds):
                text += f"""
                    %moved{i} = tensor.extract {old[i]}[{element("%from")}] : {kind}
                    %next{i} = tensor.insert %moved{i} into {new[i]}[{join(at)}] : {kind}
                """
            return text, [*names("next", len(kinds)), "%next_left", "%next_right"]

        text = """
            %width = arith.shli %one, %pass : index
            %both = arith.addi %width, %width : index
            %run_mask = arith.subi %zero, %both : index
        """
        for i, kind in enumerate(kinds):
            own = join([f"%n{j}" for j in range(len(at)) if kind.is_dynamic_dim(j)])
            text += f"%empty{i} = tensor.empty({own}) : {kind}\n"
        loops = [(index, f"%n{i}") for i, index in enumerate(at) if i != axis] + [(k, n)]
        starts = [*names("empty", len(kinds)), "%zero", "%zero"]
        merge, results = nest("merge", loops, starts, [*kinds, "index", "index"], take)
        return text + merge, results[:-2]

    count = f"""
        %some = arith.maxui {n}, %one : index
        %last = arith.subi %some, %one : index
        %last_bits = arith.index_cast %last : index to i64
        %unused_bits = math.ctlz %last_bits : i64
        %all_bits = arith.constant 64 : i64
        %used_bits = arith.subi %all_bits, %unused_bits : i64
        %passes = arith.index_cast %used_bits : i64 to index
    """
    text, results = nest("sort", [("%pass", "%passes")], names("in", len(kinds)), kinds, merge_pass)
    replace(op, sizes("n", "%in0", kinds[0]) + count + text, results)


EXPANSIONS: dict[str, Callable[[Any], None]] = {
    "tm_tensor.scatter": expand_scatter,
    "tm_tensor.scan": expand_scan,
    "tm_tensor.sort": expand_sort,
}
