"""Puts a process in the form in which it runs: calls opened, ranges spread, alphabets fixed."""

from collections.abc import Iterator
from functools import cache

from data import Store, is_constant, substitute, value_of
from terms import Model, Term, term

NO_STORE = Store(0, 0)  # for expressions that read no variable


def label_of(name: str, fields: tuple[Term, ...], store: Store) -> str:
    return ".".join([name, *(str(value_of(field, store)) for field in fields)])


def spread(process: Term) -> Term:
    """Copies are told apart, as any other processes are."""
    if process.kind == "copies":
        count, body = process.parts
        return term("|||", *[body] * count)
    sign, name, count, body = process.parts
    return term(sign, *(substitute(body, name, value) for value in range(count)))


def operands_of(process: Term) -> Iterator[Term]:
    match process.kind, *process.parts:
        case "case", arms, default:
            yield from (arm for _, arm in arms)
            yield from [default] if default else []
        case "prefix" | "guard" | "if" | "ifa" | "ifb", _, *operands:
            yield from operands
        case _:
            yield from process.parts


class Unfolder:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.body_of = cache(self.find_body)
        self.alphabet_of = cache(self.find_alphabet)
        self.running = cache(self.find_running)

    def find_body(self, call: Term) -> Term:
        name, arguments = call.parts
        parameters, body = self.model.definitions[name]
        for parameter, argument in zip(parameters, arguments):
            body = substitute(body, parameter, value_of(argument, NO_STORE))
        return body

    def find_alphabet(self, process: Term) -> frozenset[str]:
        """The plain events that are written in it, or in what it calls, and are not hidden."""
        labels: set[str] = set()
        seen, waiting = set(), [process]
        while waiting:
            if (process := waiting.pop()) in seen:
                continue
            seen.add(process)
            match process.kind, *process.parts:
                case "call", name, _ if name in self.model.alphabets:
                    labels.update(self.model.alphabets[name])
                case "call", _, _:
                    waiting.append(self.body_of(process))
                case "indexed" | "copies", *_:
                    waiting.append(spread(process))
                case "hide", body, hidden:
                    labels |= self.alphabet_of(body).difference(hidden)
                case "prefix", action, rest if action.kind == "event" and not action.parts[2]:
                    labels.add(label_of(action.parts[0], action.parts[1], NO_STORE))
                    waiting.append(rest)
                case _:
                    waiting.extend(operands_of(process))
        return frozenset(labels - {"tau"})

    def find_running(self, process: Term) -> Term:
        match process.kind, *process.parts:
            case "call", _, arguments if all(map(is_constant, arguments)):
                return self.running(self.body_of(process))
            case "indexed" | "copies", *_:
                return self.running(spread(process))
            case "||" | "|||" as sign, *members:
                alphabets = tuple(self.alphabet_of(member) if sign == "||" else frozenset()
                                  for member in members)
                return term("group", alphabets, tuple(map(self.running, members)))
            case "[*]" | "interrupt", *operands:
                return term(process.kind, *map(self.running, operands))
            case ";" | "hide" | "atomic", first, *rest:
                return term(process.kind, self.running(first), *rest)
        return process
