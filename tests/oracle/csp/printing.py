"""Writes models as CSP#. Processes get few parentheses, so that precedence is tested too."""

from collections.abc import Iterable

from terms import Model, Term

LOOSEST_FIRST = ["|||", "||", "[]", "<>", "[*]", "interrupt", "hide", ";", "guard", "prefix"]
PREFIX = LOOSEST_FIRST.index("prefix")


def expression_text(expression: Term) -> str:
    """Also of a formula."""
    match expression.kind, *expression.parts:
        case "number", value:
            return str(value)
        case "global" | "local" | "binder" | "condition", name:
            return str(name)
        case "happens", label:
            return f'"{label}"' if "!" in label or "?" in label else str(label)
        case "element", index:
            return f"m[{expression_text(index)}]"
        case ("ccount",):
            return "call(ccount, c)"
        case sign, operand:
            return f"({'!' if sign == 'not' else sign} {expression_text(operand)})"
    left, right = map(expression_text, expression.parts)
    return f"({left} {'||' if expression.kind == 'or' else expression.kind} {right})"


def statement_text(statement: Term) -> str:
    match statement.kind, *statement.parts:
        case "assign", name, value:
            return f"{name} = {expression_text(value)};"
        case "assign element", index, value:
            return f"m[{expression_text(index)}] = {expression_text(value)};"
        case "branch", condition, then, otherwise:
            return (f"if ({expression_text(condition)}) {{{statement_text(then)}}} "
                    f"else {{{statement_text(otherwise)}}}")
    condition, body = statement.parts
    return f"while ({expression_text(condition)}) {{{statement_text(body)}}}"


def dotted(fields: Iterable[Term]) -> str:
    return ".".join(map(expression_text, fields))


def action_text(action: Term) -> str:
    match action.kind, *action.parts:
        case "send", channel, fields:
            return f"{channel}!{dotted(fields)}"
        case "receive", channel, pattern, guard:
            return f"{channel}?{f'[{expression_text(guard)}]' if guard else ''}{dotted(pattern)}"
    name, fields, program = action.parts
    text = f"{name}.{dotted(fields)}" if fields else str(name)
    return f"{text}{{{' '.join(map(statement_text, program))}}}" if program else text


def operand_text(process: Term, loosest: int) -> str:
    is_loose = process.kind in ["indexed", "copies", *LOOSEST_FIRST[:loosest]]
    return f"({process_text(process)})" if is_loose else process_text(process)


def process_text(process: Term) -> str:
    match process.kind, *process.parts:
        case ("Stop" | "Skip",):
            return process.kind
        case "call", name, arguments:
            return f"{name}({', '.join(map(expression_text, arguments))})"
        case "prefix", action, rest:
            return f"{action_text(action)} -> {operand_text(rest, PREFIX)}"
        case "guard", condition, body:
            return f"[{expression_text(condition)}] {operand_text(body, PREFIX)}"
        case "if" | "ifa" | "ifb", condition, *branches:
            blocks = " else ".join(f"{{ {process_text(branch)} }}" for branch in branches)
            return f"{process.kind} ({expression_text(condition)}) {blocks}"
        case "case", arms, default:
            texts = [f"{expression_text(test)}: {operand_text(arm, PREFIX)}" for test, arm in arms]
            ending = f" default: {operand_text(default, PREFIX)}" if default else ""
            return f"case {{ {' '.join(texts)}{ending} }}"
        case "atomic", body:
            return f"atomic {{ {process_text(body)} }}"
        case "hide", body, labels:
            return f"{operand_text(body, LOOSEST_FIRST.index(';'))} \\ {{{', '.join(labels)}}}"
        case "indexed", sign, name, count, body:
            return f"{sign} {name}:{{0..{count - 1}}} @ ({process_text(body)})"
        case "copies", count, body:
            return f"|||{{{count}}} @ ({process_text(body)})"
    tighter = LOOSEST_FIRST.index(process.kind) + 1
    return f" {process.kind} ".join(operand_text(part, tighter) for part in process.parts)


def model_text(model: Model, assertions: Iterable[str]) -> str:
    x, y = model.start
    lines = [f"var x:{{0..2}} = {x};", f"var y:{{0..2}} = {y};", "var spawned;", "var lane;",
             "var m[2] = [0, 1];", f"channel c {model.capacity};", "channel r 0;"]
    lines += [f"#define {name} {expression_text(condition)};"
              for name, condition in model.conditions.items()]
    lines += [f"#alphabet {name} {{{', '.join(labels)}}};"
              for name, labels in model.alphabets.items()]
    lines += [f"{name}({', '.join(parameters)}) = {process_text(body)};"
              for name, (parameters, body) in model.definitions.items()]
    lines += [f"#assert {text};" for text in assertions]
    return "\n".join(lines) + "\n"
