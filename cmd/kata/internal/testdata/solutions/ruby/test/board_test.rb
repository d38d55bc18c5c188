require "minitest/autorun"
require "./lib/board"
require "./lib/ship"

class BoardTest < Minitest::Test
  def setup
    @board = Board.new
    @cruiser = Ship.new("Cruiser", 3)
  end

  def test_it_has_sixteen_cells
    assert_equal 16, @board.cells.length
    assert @board.valid_coordinate?("D4")
    refute @board.valid_coordinate?("E1")
  end

  def test_a_ship_lies_along_a_row_or_down_a_column
    assert @board.valid_placement?(@cruiser, %w[A2 A3 A4])
    assert @board.valid_placement?(@cruiser, %w[B1 C1 D1])
  end

  def test_other_shapes_are_refused
    ["A1 A2", "A1 A2 A4", "A1 B2 C3", "A3 A4 A5", "A3 A2 A1", "A1 A1 A1", "A1 C1 D1"].each do |squares|
      assert_equal false, @board.place(@cruiser, squares.split), squares
    end
  end

  def test_ships_may_not_overlap
    assert @board.place(@cruiser, %w[A1 A2 A3])
    refute @board.valid_placement?(Ship.new("Submarine", 2), %w[A1 B1])
  end

  def test_it_is_lost_once_every_ship_has_sunk
    refute @board.all_sunk?
    @board.place(@cruiser, %w[A1 A2 A3])
    refute @board.all_sunk?
    %w[A1 A2 A3].each { |c| @board.cells[c].fire_upon }
    assert @board.all_sunk?
    assert_equal 13, @board.untried.length
  end

  def test_neighbours_are_on_the_board
    assert_equal %w[A2 C2 B1 B3], @board.neighbours("B2")
    assert_equal %w[C4 D3], @board.neighbours("D4")
  end

  def test_it_is_drawn_with_or_without_its_ships
    @board.place(@cruiser, %w[A1 A2 A3])
    assert_equal "  1 2 3 4\nA S S S .\nB . . . .\nC . . . .\nD . . . .\n", @board.render(true)
    refute_includes @board.render, "S"
  end
end
