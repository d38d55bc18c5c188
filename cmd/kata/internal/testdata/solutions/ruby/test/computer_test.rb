require "minitest/autorun"
require "./lib/computer"
require "./lib/ship"

class ComputerTest < Minitest::Test
  def setup
    @computer = Computer.new(Random.new(1))
    @board = Board.new
  end

  def test_it_knows_every_place_for_a_ship
    assert_equal 16, @computer.places_for(Ship.new("Cruiser", 3)).length
  end

  def test_it_fires_beside_a_hit
    @computer.learn("A1", :hit)
    assert_equal %w[A2 B1], Array.new(30) { @computer.aim(@board) }.uniq.sort
  end

  def test_it_hunts_anywhere_after_a_sinking
    @computer.learn("A1", :hit)
    @computer.learn("A2", :sunk)
    assert_equal 16, Array.new(300) { @computer.aim(@board) }.uniq.length
  end
end
