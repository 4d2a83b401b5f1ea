"""A made-up lab: children who repeat themselves and make a few kinds of error."""

import random

from helpers import salt

SUBJECTS = ["he", "she", "the fox", "my aunt", "a robot", "the pilot"]
VERBS = [("ate", "eated|eat"), ("found", "finded|find"), ("threw", "throwed|throw")]
OBJECTS = ["the plum/s", "a kite", "two drum/s", "the red boot", "some rope/s", "a pear"]
PLACES = ["", "", " in the shed", " at the lake", " on Monday"]


def utterance(rng, errors, mazes):
    subject, (verb, wrong), rest = rng.choice(SUBJECTS), rng.choice(VERBS), rng.choice(OBJECTS)
    rest += rng.choice(PLACES)
    if rng.random() < errors:
        kind = rng.randrange(3)
        verb = f"{wrong}[EO:{verb}]" if kind == 0 else verb
        subject = "her[EP:she]" if kind == 1 else subject
        rest = "a thingy[VAGUE]" if kind == 2 else rest
    maze = rng.choice(["(um) ", f"({subject.partition('[')[0]}) "]) if rng.random() < mazes else ""
    return f"C {maze}{subject} {verb} {rest}."


def lines(seed, size=40, errors=0.25, mazes=0.3):
    rng = random.Random(seed)
    return [utterance(rng, errors, mazes) for _ in range(size)]


def sample(seed, **how):
    return salt(*lines(seed, **how), header=f"$ Child, Examiner\n+ Name: child {seed}")


def text(seed, **how):
    return "\n".join(("$ Child, Examiner", *lines(seed, **how), ""))


def folder(write, name, seeds, **how):
    paths = [write(f"{name}/{seed}.slt", text(seed, **how)) for seed in seeds]
    return paths[0].parent
