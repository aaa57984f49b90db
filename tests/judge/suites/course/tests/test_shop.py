# ruff: noqa: F403, F405
import datetime
import random
import unittest
from unittest import mock

import pytest
import shop
from hypothesis import given
from hypothesis import strategies as st
from shop import *


class Prices(unittest.TestCase):
    def test_tax(self):
        self.assertEqual(TAX, 8)

    def test_net(self):
        for price, expected in ((108, 100), (54, 50)):
            with self.subTest(price=price):
                self.assertAlmostEqual(net(price), expected)

    @unittest.skip("not yet")
    def test_skipped(self):
        self.fail()


@pytest.mark.parametrize(("price", "expected"), [(3, True), (9, True), (10, False), (25, False)])
def test_cheap(price, expected):
    assert is_cheap(price) == expected


def test_restock_changes_the_list():
    items = ["tea"]
    assert restock(items, "jam") is items
    assert items == ["tea", "jam"]


@given(st.integers(1, 3))
def test_due(day):
    assert due(datetime.date(2020, 1, day)) == datetime.date(2020, 1, day) + datetime.timedelta(30)


def test_lines():
    with mock.patch("builtins.sorted") as forbidden:
        first, _ = lines(["tea", "jam", "tea"])
    forbidden.assert_not_called()
    assert first == ("tea", 2)
    assert first.item == "tea"


def test_take():
    assert take(["tea"], "tea") is Size.SMALL
    with pytest.raises(SoldOut, match="no jam") as caught:
        take([], "jam")
    assert caught.value.item == "jam"
    assert isinstance(caught.value, LookupError)


def test_greet(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    greet()
    assert capsys.readouterr().out == "Hello, Ada\n"


def test_prize():
    random.seed(1)
    first = prize()
    random.seed(1)
    assert prize() == first != prize()
    with mock.patch("shop.random.randint", return_value=4):
        assert shop.prize() == 4
    with mock.patch("random.randint", return_value=5):
        assert prize() == 5


def test_copy_upper(tmp_path):
    (tmp_path / "in.txt").write_text("tea")
    copy_upper(str(tmp_path / "in.txt"), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "TEA"


def test_announce():
    speaker = mock.MagicMock()
    announce(speaker, lambda money: (money + money).cents)
    speaker.say.assert_called_once_with(10)
    speaker.__exit__.assert_called_once_with(None, None, None)


@pytest.mark.parametrize("start", [Money(1), Money(2)])
def test_add(start):
    assert start + Money(3) == Money(start.cents + 3)


def test_repr():
    assert eval(repr(Money(7))) == Money(7)
