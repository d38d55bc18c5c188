import io
import unittest
from contextlib import redirect_stdout
from unittest.mock import patch

import game
from game import BadMove, Board, Ship, parse_square


def destroyer(start, end):
    return Ship("Destroyer", 2, parse_square(start), parse_square(end))


class GameTest(unittest.TestCase):
    def test_menu_survives_nonsense_and_end_of_input(self):
        out = io.StringIO()
        with patch("sys.stdin", io.StringIO("pizza\n")), redirect_stdout(out):
            game.main()
        self.assertIn("Please type", out.getvalue())

    def test_ends_in_either_order(self):
        self.assertEqual(destroyer("b1", "a1").position(), "A1-B1")

    def test_bad_placings(self):
        for ends in ["A1 B2", "A1 A3", "A4 B1", "A4 A5"]:
            with self.assertRaises(BadMove):
                destroyer(*ends.split())

    def test_overlap(self):
        board = Board()
        board.place(destroyer("A1", "A2"))
        with self.assertRaises(BadMove):
            board.place(destroyer("A2", "B2"))

    def test_miss_hit_sunk(self):
        board = Board()
        board.place(destroyer("A1", "A2"))
        results = [board.fire(parse_square(s)) for s in ["D4", "A1", "A2"]]
        self.assertEqual(results, ["miss", "hit", "sunk"])
        self.assertTrue(board.all_sunk())


if __name__ == "__main__":
    unittest.main()
