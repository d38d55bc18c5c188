require_relative "board"

class Computer
  attr_reader :board

  def initialize(dice = Random.new)
    @dice = dice
    @board = Board.new
    @hits = []
  end

  def hide(ship)
    @board.place(ship, places_for(ship).sample(random: @dice))
  end

  def places_for(ship)
    rows = @board.cells.keys.each_slice(@board.size).to_a
    lines = rows + rows.transpose
    lines.flat_map { |line| line.each_cons(ship.length).to_a }.select { |c| @board.valid_placement?(ship, c) }
  end

  def aim(board)
    near = @hits.flat_map { |hit| board.neighbours(hit) } & board.untried
    (near.length > 0 ? near : board.untried).sample(random: @dice)
  end

  def learn(coordinate, result)
    @hits << coordinate if result == :hit
    @hits.clear if result == :sunk
  end
end
