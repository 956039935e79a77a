from os import PathLike
from typing import TypedDict, final

from .values import Value

VERSION: str

class Described(TypedDict):
    json: str
    text: str

class WithSettings(Described):
    settings: dict[str, Value]

class OutcomeFields(WithSettings):
    counterexample: dict[str, Value] | None

class PeriodFields(WithSettings):
    saltus: int | None
    values: list[Value | None]

class TableFields(TypedDict):
    game: str
    value: str
    settings: dict[str, Value]
    upto: int
    unordered: bool
    coordinates: dict[str, list[Value]]
    values: list[Value]

@final
class Options:
    def __new__(
        cls,
        *,
        upto: int | None = None,
        effort: float | None = None,
        timeout: float | None = None,
        memory_bytes: int | None = None,
        jobs: int | None = None,
    ) -> Options: ...

@final
class Rules:
    @staticmethod
    def load(path: str | PathLike[str]) -> Rules: ...
    @staticmethod
    def parse(name: str, text: str) -> Rules: ...
    @staticmethod
    def of_code(code: str) -> Rules: ...
    def with_setting(self, name: str, value: str) -> Rules: ...
    def name(self) -> str: ...
    def texts(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...
    def games(self) -> list[str]: ...
    def claims(self) -> list[str]: ...
    def check(
        self, claims: list[str], finds_strategies: bool, options: Options
    ) -> tuple[list[OutcomeFields], list[str]]: ...
    def evaluate(self, expression: str, options: Options) -> Value: ...
    def guess(self, game: str | None, value: str, options: Options) -> Described: ...
    def repair(self, claim: str, options: Options) -> Described: ...
    def table(self, game: str | None, value: str, options: Options) -> TableFields: ...
    def period(self, game: str | None, value: str, line: tuple[str, int] | None, options: Options) -> PeriodFields: ...
    def quotient(self, game: str | None, options: Options) -> WithSettings: ...
    def plot(self, game: str | None, value: str, claim: str | None, options: Options) -> tuple[str, bytes, float]: ...

def run_program(arguments: list[str]) -> int: ...
