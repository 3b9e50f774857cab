"""Generates statements that mix C++'s integer types, with values for their variables."""

import random

TYPES = ["bool", "char", "unsigned char", "short", "int", "unsigned", "long", "unsigned long"]
NUMBERS = ["0", "1", "-1", "7", "-100", "200", "255", "30000", "3000000000u", "5ul"]
OPERATORS = ["+", "-", "&", "|", "^", "<", ">=", "==", "&&", "||"]
VARIABLES = "abc"


def expression(rng, depth):
    """No operand is large and signed, and no divisor zero, so the value is always defined."""
    if depth == 0:
        return rng.choice([*VARIABLES, *VARIABLES, rng.choice(NUMBERS[:7])])
    left, right = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            *[f"({left} {rng.choice(OPERATORS)} {right})"] * 4,
            f"({left} {rng.choice(['/', '%', '>>'])} {rng.randint(1, 9)})",
            f"({rng.choice(TYPES[:4])}){left}",
            f"((unsigned){left} * {right})",
            f"{rng.choice('~!-')}({left})",
            f"({expression(rng, 0)} ? {left} : {right})",
        ]
    )


def cases(seed, count=60):
    """Each is a list of (type, name, value), and statements that leave their result in `a`."""
    rng = random.Random(seed)
    for _ in range(count):
        types = [rng.choice(TYPES) for _ in VARIABLES]
        values = [rng.choice(NUMBERS[:8] if t == "int" else NUMBERS) for t in types]
        steps = [
            rng.choice(["b++;", "--b;", ""]) if types[1] != "bool" else "",
            f"if ({expression(rng, 1)}) c {rng.choice(['=', '^=', '+='])} {expression(rng, 1)};",
            f"a {rng.choice(['=', '-=', '|='])} {expression(rng, 2)};",
        ]
        yield list(zip(types, VARIABLES, values)), " ".join(steps)
