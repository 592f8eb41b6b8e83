"""What bad input raises."""


class InputError(ValueError):
    """Bad input: what is wrong, where, and the way out.

    Attributes:
        cause: What is wrong.
        help: The way out, if one is known. Where it names a flag, the keyword has the same name.
        file: The file that it is about, if any.
        line: The line of that file, from 1.

    >>> try:
    ...     gb.run(example="tollgate", teams=["Wren", "Mawler"])
    ... except gb.InputError as error:
    ...     print(error.help)
    the nearest are `Mauler`, ...
    """

    __module__ = "guardbreak"

    def __init__(self, message: str, cause: str, help: str | None, file: str | None, line: int | None) -> None:
        super().__init__(message, cause, help, file, line)
        self.cause, self.help, self.file, self.line = cause, help, file, line

    def __str__(self) -> str:
        return str(self.args[0])
