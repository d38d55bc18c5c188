# kata has Python load this before a program that has a seed. See seed.go.
import datetime
import os
import random
import sys
import time

PROJECT = os.path.join(os.getcwd(), "")


def count_starts():
    name = repr(getattr(sys, "orig_argv", "python")) + "\n"
    with open(os.environ["KATA_STARTS"], "a+", encoding="utf-8") as starts:
        starts.write(name)
        starts.seek(0)
        return starts.readlines().count(name)


real_seed, real_sleep, real_system = random.Random.seed, time.sleep, os.system
source = random.Random("%s %d" % (os.environ["KATA_SEED"], count_starts()))
clock = (1_800_000_000 + source.randrange(100_000_000)) * 10**9


def time_ns(passed=1_000_003):
    global clock
    clock += passed
    return clock


def seed(self, a=None, version=2):
    time_ns(10**9)  # so that the next game that is seeded by the clock is another
    real_seed(self, source.getrandbits(64) if a is None else a, version)


def sleep(seconds):
    time_ns(int(seconds * 10**9))
    path = os.path.abspath(sys._getframe(1).f_code.co_filename)
    if not path.startswith(PROJECT) or "test" in path[len(PROJECT):].lower():
        real_sleep(seconds)


class Datetime(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(time.time(), tz)


random.Random.seed = seed
random.seed = random._inst.seed
random.seed()
os.urandom = random._urandom = lambda size: bytes(source.getrandbits(8) for _ in range(size))
time.time, time.time_ns, time.sleep = lambda: time_ns() / 10**9, time_ns, sleep
datetime.datetime = Datetime
# To start a program in every turn would take longer than all the rest of a game.
os.system = lambda command: 0 if command == "clear" else real_system(command)
