require "minitest/autorun"
require "./lib/cell"
require "./lib/ship"

class CellTest < Minitest::Test
  def setup
    @cell = Cell.new("B4")
    @ship = Ship.new("Submarine", 2)
  end

  def test_a_new_cell_is_empty_water
    assert @cell.empty?
    refute @cell.fired_upon?
    assert_equal ".", @cell.render(true)
  end

  def test_a_shot_at_water_is_a_miss
    @cell.fire_upon
    assert_equal "M", @cell.render
  end

  def test_a_ship_shows_only_when_it_is_revealed
    @cell.place_ship(@ship)
    assert_equal ".", @cell.render
    assert_equal "S", @cell.render(true)
  end

  def test_a_second_shot_does_no_more_damage
    @cell.place_ship(@ship)
    2.times { @cell.fire_upon }
    assert_equal 1, @ship.health
    assert_equal "H", @cell.render
  end

  def test_a_ship_sinks_at_its_last_hit_and_no_further
    @cell.place_ship(@ship)
    @cell.fire_upon
    2.times { @ship.hit }
    assert_equal 0, @ship.health
    assert_equal "X", @cell.render
  end
end
