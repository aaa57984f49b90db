import collections
import datetime
import enum
import random

TAX = 8


class SoldOut(LookupError):
    def __init__(self, item):
        super().__init__(f"no {item}")
        self.item = item


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


Line = collections.namedtuple("Line", "item count")


def net(price):
    return price / (1 + TAX / 100)


def is_cheap(price):
    """Whether it is below ten."""
    return price < 10


def restock(items, item):
    items.append(item)
    return items


def due(day):
    return day + datetime.timedelta(days=30)


def lines(items):
    for item, count in collections.Counter(items).items():
        yield Line(item, count)


def take(items, item):
    if item not in items:
        raise SoldOut(item)
    return Size.SMALL


def greet():
    print("Hello,", input("Name? "))


def prize():
    return random.randint(1, 10**9)


def copy_upper(source, target):
    with open(source) as file:
        target.write_text(file.read().upper())


def announce(speaker, make):
    with speaker:
        speaker.say(make(Money(5)))


class Money:
    def __init__(self, cents):
        self.cents = cents

    def __add__(self, other):
        return Money(self.cents + other.cents)

    def __eq__(self, other):
        return isinstance(other, Money) and self.cents == other.cents

    def __repr__(self):
        return f"Money({self.cents})"
