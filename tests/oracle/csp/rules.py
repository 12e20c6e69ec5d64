"""The firing rules, after Sun, Liu, Dong and Chen, TASE 2009."""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import permutations, product
from typing import NamedTuple

from data import Fault, Store, after_statement, substitute, value_of
from terms import ENDED, SKIP, STOP, VALUES, Model, Term, call, number, term
from unfolding import Unfolder, label_of

TAU, END = "tau", "terminate"
Place = tuple[int, ...]  # of a process, among nested groups


class Move(NamedTuple):
    label: str
    rest: Term
    store: Store | None  # None if the step fails
    is_plain: bool = False  # only such events synchronise
    is_urgent: bool = False
    movers: frozenset[Place] = frozenset({()})


Moves = Iterator[Move]


def is_offer(move: Move) -> bool:
    """Half of a rendezvous. A receiver makes one offer for each message that it would take."""
    return move.label.startswith(("r!", "r?"))


def inside(move: Move, wrap: Callable[[Term], Term]) -> Move:
    return move if move.label == END else move._replace(rest=wrap(move.rest))


def message_text(message: tuple[int, ...]) -> str:
    return ".".join(map(str, message))


class Rules:
    def __init__(self, model: Model) -> None:
        self.model, self.running = model, Unfolder(model).running
        self.moves = cache(self.find_moves)
        self.rules: dict[str, Callable[..., Moves]] = {
            "Skip": self.skip, "prefix": self.prefix, "guard": self.guard, "if": self.branch,
            "ifa": self.branch_at_once, "ifb": self.wait, "case": self.case, "[]": self.choice,
            "[*]": self.external_choice, "<>": self.internal_choice, ";": self.sequence,
            "interrupt": self.interrupt, "hide": self.hide, "atomic": self.atomic,
            "group": self.group, "call": self.late_call}

    def steps(self, process: Term, store: Store) -> list[Move]:
        """Those of a whole system, where an atomic process that can move goes first."""
        moves = [move for move in self.moves(process, store) if not is_offer(move)]
        return [move for move in moves if move.is_urgent] or moves

    def find_moves(self, process: Term, store: Store) -> list[Move]:
        process = self.running(process)
        if process in (STOP, ENDED):
            return []
        return list(self.rules[process.kind](store, *process.parts))

    def skip(self, store: Store) -> Moves:
        yield Move(END, ENDED, store)

    def late_call(self, store: Store, name: str, arguments: tuple[Term, ...]) -> Moves:
        """Arguments that read variables do so as the body takes its first step."""
        values = (number(value_of(argument, store)) for argument in arguments)
        yield from self.moves(call(name, *values), store)

    def prefix(self, store: Store, action: Term, rest: Term) -> Moves:
        rules: dict[str, Callable[..., Moves]] = {
            "event": self.event, "send": self.send, "receive": self.receive}
        return rules[action.kind](store, rest, *action.parts)

    def event(self, store: Store, rest: Term, name: str, fields: tuple[Term, ...],
              program: tuple[Term, ...]) -> Moves:
        try:
            after = reduce(lambda now, statement: after_statement(statement, now), program, store)
        except Fault:
            after = None
        yield Move(label_of(name, fields, store), self.running(rest), after, is_plain=not program)

    def send(self, store: Store, rest: Term, channel: str, fields: tuple[Term, ...]) -> Moves:
        message = tuple(value_of(field, store) for field in fields)
        if channel == "c":
            if len(store.c) == self.model.capacity:
                return
            store = store._replace(c=(*store.c, message))
        yield Move(f"{channel}!{message_text(message)}", self.running(rest), store)

    def receive(self, store: Store, rest: Term, channel: str, pattern: tuple[Term, ...],
                guard: Term | None) -> Moves:
        after = store._replace(c=store.c[1:]) if channel == "c" else store
        for message in store.c[:1] if channel == "c" else product(VALUES, repeat=len(pattern)):
            test, bound, fits = guard, rest, len(message) == len(pattern)
            for field, value in zip(pattern, message):
                if field.kind == "binder":
                    test, bound = substitute((test, bound), field.parts[0], value)
                elif value_of(field, store) != value:
                    fits = False
            if fits and (not test or value_of(test, store)):
                yield Move(f"{channel}?{message_text(message)}", self.running(bound), after)

    def guard(self, store: Store, condition: Term, body: Term) -> Moves:
        return self.branch_at_once(store, condition, body, STOP)

    def branch_at_once(self, store: Store, test: Term, then: Term, otherwise: Term = SKIP) -> Moves:
        yield from self.moves(then if value_of(test, store) else otherwise, store)

    def branch(self, store: Store, condition: Term, then: Term, otherwise: Term = SKIP) -> Moves:
        return self.case(store, ((condition, then),), otherwise)

    def wait(self, store: Store, condition: Term, body: Term) -> Moves:
        if value_of(condition, store):
            yield Move(TAU, self.running(body), store)

    def case(self, store: Store, arms: tuple[tuple[Term, Term]], default: Term | None) -> Moves:
        try:
            chosen = next((arm for test, arm in arms if value_of(test, store)), default or SKIP)
            yield Move(TAU, self.running(chosen), store)
        except Fault:
            yield Move(TAU, STOP, None)

    def choice(self, store: Store, *sides: Term) -> Moves:
        for side in sides:
            yield from self.moves(side, store)

    def external_choice(self, store: Store, *sides: Term) -> Moves:
        for at, side in enumerate(sides):
            for move in self.moves(side, store):
                if move.label == TAU:
                    move = move._replace(rest=term("[*]", *sides[:at], move.rest, *sides[at + 1:]))
                yield move

    def internal_choice(self, store: Store, *sides: Term) -> Moves:
        return (Move(TAU, self.running(side), store) for side in sides)

    def sequence(self, store: Store, first: Term, second: Term) -> Moves:
        for move in self.moves(first, store):
            if move.label == END:
                yield move._replace(label=TAU, rest=self.running(second))
            elif move.rest is SKIP:  # PAT's recorded state counts show no hidden step here
                yield move._replace(rest=self.running(second))
            else:
                yield move._replace(rest=term(";", move.rest, second))

    def interrupt(self, store: Store, body: Term, handler: Term) -> Moves:
        for move in self.moves(body, store):
            yield inside(move, lambda rest: term("interrupt", rest, handler))
        for move in self.moves(handler, store):
            is_hidden = move.label == TAU
            yield move._replace(rest=term("interrupt", body, move.rest)) if is_hidden else move

    def hide(self, store: Store, body: Term, labels: tuple[str, ...]) -> Moves:
        for move in self.moves(body, store):
            move = move._replace(label=TAU) if move.label in labels else move
            yield inside(move, lambda rest: term("hide", rest, labels))

    def atomic(self, store: Store, body: Term) -> Moves:
        for move in self.moves(body, store):
            yield move if move.label == END \
                else move._replace(rest=term("atomic", move.rest), is_urgent=True)

    def group(self, store: Store, alphabets: tuple[frozenset[str], ...],
              members: tuple[Term, ...]) -> Moves:
        for label, parts in meetings(alphabets, [self.moves(each, store) for each in members]):
            rests = tuple(parts[at].rest if at in parts else member
                          for at, member in enumerate(members))
            first = next(iter(parts.values()))
            yield Move(label, ENDED if label == END else term("group", alphabets, rests),
                       first.store, first.is_plain, any(move.is_urgent for move in parts.values()),
                       frozenset((at, *place) for at in parts for place in parts[at].movers))


def meetings(alphabets: tuple[frozenset[str], ...],
             moves: list[list[Move]]) -> Iterator[tuple[str, dict[int, Move]]]:
    """Each step of a group, as its label and the move of each member that takes part."""
    shared: dict[str, list[int]] = {END: list(range(len(moves)))}
    for at, own in enumerate(moves):
        for move in own:
            if move.is_plain and move.label in alphabets[at]:
                shared[move.label] = [i for i, each in enumerate(alphabets) if move.label in each]
            elif move.label != END:
                yield move.label, {at: move}
    for label, owners in shared.items():
        ready = [[move for move in moves[at] if move.label == label
                  and (move.is_plain or label == END)] for at in owners]
        yield from ((label, dict(zip(owners, chosen))) for chosen in product(*ready))
    for sender, receiver in permutations(range(len(moves)), 2):
        for send in (move for move in moves[sender] if move.label.startswith("r!")):
            yield from ((send.label.replace("!", "."), {sender: send, receiver: move})
                        for move in moves[receiver] if move.label == send.label.replace("!", "?"))
